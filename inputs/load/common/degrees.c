#include "inputs/load/common/degrees.h"

#include "inputs/text/quantity.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#define TOO_FINE_DECIMALS 4 /* Nobody measures a place to a tenth of a millimetre. */
#define BESIDE_MESH_M 100e3
/* As metres one desk, and as degrees one mesh. */
#define HUDDLE_RADIUS 3
/* So near to [0, 0], metres are a desk and degrees are open sea. */
#define OPEN_SEA_RADIUS 5

typedef struct {
    const Value *place;
    double numbers[2];
    size_t decimals[2];
} BarePair;

static bool read_bare_pair(const Value *place, BarePair *pair)
{
    if (!place || place->kind != VALUE_LIST || value_count(place) != 2) {
        return false;
    }
    pair->place = place;
    for (guint i = 0; i < 2; i++) {
        const char *text = value_at(place, i)->text;
        const char *point = strchr(text, '.');
        pair->numbers[i] = quantity_parse_number(text, "");
        pair->decimals[i] = point ? strspn(point + 1, G_CSET_DIGITS) : 0;
    }
    return !isnan(pair->numbers[0] + pair->numbers[1]);
}

/* Those of nodes, trips and tracks. */
static void collect_bare_pairs(const Value *value, GArray *pairs)
{
    BarePair pair;
    if (read_bare_pair(value_get(value, "at"), &pair)) {
        g_array_append_val(pairs, pair);
    }
    if (read_bare_pair(value_get(value, "to"), &pair)) {
        g_array_append_val(pairs, pair);
    }
    for (guint i = 0; i < value_count(value); i++) {
        collect_bare_pairs(value_at(value, i), pairs);
    }
}

/* `latitude` is the index of the latitude: GeoJSON and many maps put it second. */
static bool is_position(const BarePair *pair, guint latitude)
{
    return fabs(pair->numbers[latitude]) <= 90 && fabs(pair->numbers[!latitude]) <= 180;
}

static bool is_too_fine(const BarePair *pair)
{
    return MIN(pair->decimals[0], pair->decimals[1]) >= TOO_FINE_DECIMALS;
}

static bool may_be_degrees(const BarePair *pair)
{
    const bool is_in_open_sea = hypot(pair->numbers[0], pair->numbers[1]) <= OPEN_SEA_RADIUS;
    return (is_position(pair, 0) || is_position(pair, 1)) &&
           (is_in_open_sea ? is_too_fine(pair) : pair->decimals[0] || pair->decimals[1]);
}

static bool is_beside_mesh(const Scenario *scenario, const BarePair *pair, guint latitude)
{
    const GeoPoint point = { pair->numbers[latitude], pair->numbers[!latitude] };
    return scenario->has_origin && is_position(pair, latitude) &&
           geo_distance_m(point, scenario->origin) < BESIDE_MESH_M;
}

/* Why the pair looks like degrees by itself, or NULL. */
static const char *own_sign(const Scenario *scenario, const BarePair *pair)
{
    if (pair->place->origin.authority == BY_NODE_FILE || !may_be_degrees(pair)) {
        return NULL;
    }
    if (is_too_fine(pair)) {
        return "they have so many decimals";
    }
    return is_beside_mesh(scenario, pair, 0) || is_beside_mesh(scenario, pair, 1)
               ? "as such they lie beside the mesh"
               : NULL;
}

static double median_of(const GArray *pairs, guint index)
{
    g_autofree double *numbers = g_new(double, pairs->len);
    for (guint i = 0; i < pairs->len; i++) {
        numbers[i] = g_array_index(pairs, BarePair, i).numbers[index];
    }
    return gsl_stats_median(numbers, 1, pairs->len);
}

/* If most pairs differ, but by next to nothing, one of them. Where others lie elsewhere, it takes
 * decimals in both numbers, so that [0, 0], [100, 0] and [100.5, 0] pass. */
static const BarePair *find_huddle(const GArray *pairs)
{
    const double middle[] = { median_of(pairs, 0), median_of(pairs, 1) };
    const BarePair *suspect = NULL;
    const BarePair *previous = NULL;
    guint count = 0;
    bool differ = false;
    bool has_both_decimals = false;
    for (guint i = 0; i < pairs->len; i++) {
        const BarePair *pair = &g_array_index(pairs, BarePair, i);
        if (hypot(pair->numbers[0] - middle[0], pair->numbers[1] - middle[1]) > HUDDLE_RADIUS) {
            continue;
        }
        count++;
        differ |= previous && (pair->numbers[0] != previous->numbers[0] ||
                               pair->numbers[1] != previous->numbers[1]);
        has_both_decimals |= pair->decimals[0] && pair->decimals[1];
        suspect = !suspect && may_be_degrees(pair) ? pair : suspect;
        previous = pair;
    }
    return differ && (count == pairs->len || (has_both_decimals && count > pairs->len / 2))
               ? suspect
               : NULL;
}

static bool refuse(Loader *loader, const BarePair *pair, const char *sign, GError **error)
{
    const char *first = value_at(pair->place, 0)->text;
    const char *second = value_at(pair->place, 1)->text;
    /* A run folder's scenario must open, and its places have been run as metres, but one of format
     * 1 does not give their unit. */
    if (loader->is_resolved) {
        loader_note(
            loader,
            "[%s, %s] is taken as metres; if you mean degrees, write them like " GEO_EXAMPLE, first,
            second);
        return true;
    }
    const guint latitude = !is_position(pair, 0) || (is_beside_mesh(loader->scenario, pair, 1) &&
                                                     !is_beside_mesh(loader->scenario, pair, 0));
    const double north = pair->numbers[latitude];
    const double east = pair->numbers[!latitude];
    return VALUE_FAIL(pair->place, error,
                      "bare numbers are metres, but these look like degrees: %s. Write each such "
                      "place as [%.10g%c, %.10g%c], latitude first, or if it is in metres as "
                      "[%.20sm, %.20sm]",
                      sign, fabs(north), "NS"[north < 0], fabs(east), "EW"[east < 0], first,
                      second);
}

bool degrees_check(Loader *loader, GError **error)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(BarePair));
    collect_bare_pairs(value_get(loader->root, "nodes"), pairs);
    collect_bare_pairs(value_get(loader->root, "defaults"), pairs);
    for (guint i = 0; i < pairs->len; i++) {
        const BarePair *pair = &g_array_index(pairs, BarePair, i);
        const char *sign = own_sign(loader->scenario, pair);
        if (sign) {
            return refuse(loader, pair, sign, error);
        }
    }
    const BarePair *huddled = pairs->len ? find_huddle(pairs) : NULL;
    return !huddled ||
           refuse(loader, huddled,
                  "as metres most places lie within " G_STRINGIFY(HUDDLE_RADIUS) " m of one spot",
                  error);
}

void degrees_mark_as_metres(const Value *place)
{
    BarePair pair;
    if (!read_bare_pair(place, &pair) || !may_be_degrees(&pair)) {
        return;
    }
    for (guint i = 0; i < 2; i++) {
        g_autofree char *with_unit = g_strconcat(value_at(place, i)->text, "m", NULL);
        value_set_text(value_at(place, i), with_unit);
    }
}
