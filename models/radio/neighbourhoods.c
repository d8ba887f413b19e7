#include "models/radio/neighbourhoods.h"

#include <glib.h>
#include <stdlib.h>

typedef struct {
    double at_m[2];
    uint32_t station;
} Point;

static GroundBox box_around(const Point *points, uint32_t count)
{
    GroundBox box = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            box.least_m[axis] = MIN(box.least_m[axis], points[i].at_m[axis]);
            box.most_m[axis] = MAX(box.most_m[axis], points[i].at_m[axis]);
        }
    }
    return box;
}

static int compare_along(const void *left, const void *right, void *axis)
{
    const double a_m = ((const Point *)left)->at_m[*(int *)axis];
    const double b_m = ((const Point *)right)->at_m[*(int *)axis];
    return (a_m > b_m) - (a_m < b_m);
}

/* Halves the points across their longer side until each part fits. */
static void divide(Point *points, uint32_t count, Neighbourhood *into)
{
    const GroundBox box = box_around(points, count);
    if (count <= NEIGHBOURHOOD_SIZE) {
        *into = (Neighbourhood){ .box = box, .count = count };
        for (uint32_t i = 0; i < count; i++) {
            into->stations[i] = points[i].station;
        }
        return;
    }
    int axis = box.most_m[1] - box.least_m[1] > box.most_m[0] - box.least_m[0];
    qsort_r(points, count, sizeof *points, compare_along, &axis);
    const uint32_t half = neighbourhoods_needed(count) / 2;
    const uint32_t first_half = half * NEIGHBOURHOOD_SIZE;
    divide(points, first_half, into);
    divide(points + first_half, count - first_half, into + half);
}

Neighbourhood *neighbourhoods_new(const Station *stations, uint32_t count)
{
    g_assert(count > 0);
    g_autofree Point *points = g_new(Point, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (Point){ { stations[i].x_m, stations[i].y_m }, i };
    }
    Neighbourhood *neighbourhoods = g_new(Neighbourhood, neighbourhoods_needed(count));
    divide(points, count, neighbourhoods);
    return neighbourhoods;
}
