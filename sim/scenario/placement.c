/* Where the nodes of an entry stand. */
#include "models/random.h"
#include "sim/scenario/loader.h"

#include <math.h>

static bool read_area(Value *area, double area_m[2], GError **error)
{
    if (area->kind == VALUE_TEXT) {
        Value *square = value_put(area->parent, "area", value_new(VALUE_LIST, area->origin));
        value_add(square, NULL, value_new_text(area->text, area->origin));
        value_add(square, NULL, value_new_text(area->text, area->origin));
        area = square;
    }
    return places_read_lengths(area, 0, area_m, error);
}

static bool check_one_shape(const Value *keys, GError **error)
{
    static const char *const shapes[] = { "imported", "area", "radius", "spacing" };
    const Value *first = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const Value *shape = value_get(keys, shapes[i]);
        if (shape && first) {
            return VALUE_FAIL(shape, error, "give only one of area, radius, spacing and file");
        }
        first = first ? first : shape;
    }
    const Value *at = value_get(keys, "at");
    const Value *stray = at ? at : value_get(keys, "count");
    if (stray && value_get(keys, "imported")) {
        return VALUE_FAIL(stray, error,
                          "imported nodes have their own number and places; remove it");
    }
    return first || at ||
           VALUE_FAIL(keys, error,
                      "has no place; add at: [x, y], an area, a radius, a spacing or a file");
}

bool placement_read(Loader *loader, Value *keys, Placement *placement, GError **error)
{
    *placement = (Placement){ .entry.count = 1 };
    const Value *at = value_get(keys, "at");
    Value *area = value_get(keys, "area");
    if (!settings_read(node_identity, keys, NULL, &placement->entry, error) ||
        !settings_read(entry_settings, keys, NULL, &placement->entry, error) ||
        !check_one_shape(keys, error) || (at && !places_read(loader, at, &placement->at, error)) ||
        (area && !read_area(area, placement->area_m, error))) {
        return false;
    }
    if (!at) {
        placement->at.x_m = placement->area_m[0] / 2;
        placement->at.y_m = placement->area_m[1] / 2;
    }
    return true;
}

void placement_locate(const Placement *placement, uint32_t index, Random *random,
                      ScenarioNode *node)
{
    const double u = random_unit(random);
    const double v = random_unit(random);
    const double distance_m = placement->entry.radius_m * sqrt(u);
    /* At most one of the three shapes has any size. */
    node->x_m = placement->at.x_m + (u - 0.5) * placement->area_m[0] +
                distance_m * cos(2 * G_PI * v) + index * placement->entry.spacing_m;
    node->y_m =
        placement->at.y_m + (v - 0.5) * placement->area_m[1] + distance_m * sin(2 * G_PI * v);
}
