#include "models/geo.h"

#include <glib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define DEGREE (G_PI / 180)

static double haversine(double angle_deg)
{
    const double sine = sin(angle_deg * DEGREE / 2);
    return sine * sine;
}

double geo_distance_m(GeoPoint a, GeoPoint b)
{
    const double sum = haversine(b.latitude_deg - a.latitude_deg) +
                       cos(a.latitude_deg * DEGREE) * cos(b.latitude_deg * DEGREE) *
                           haversine(b.longitude_deg - a.longitude_deg);
    return 2 * EARTH_RADIUS_M * asin(sqrt(fmin(sum, 1)));
}

MapPoint geo_project(GeoPoint origin, GeoPoint point)
{
    const double from = origin.latitude_deg * DEGREE;
    const double to = point.latitude_deg * DEGREE;
    const double across = (point.longitude_deg - origin.longitude_deg) * DEGREE;
    const double bearing =
        atan2(cos(to) * sin(across), cos(from) * sin(to) - sin(from) * cos(to) * cos(across));
    const double distance_m = geo_distance_m(origin, point);
    return (MapPoint){ distance_m * sin(bearing), distance_m * cos(bearing) };
}

/* The vector's x points to the equator at this longitude, y east of that, and z to the north. */
static GeoPoint point_toward(double x, double y, double z, double longitude_deg)
{
    return (GeoPoint){ atan2(z, hypot(x, y)) / DEGREE,
                       remainder(longitude_deg + atan2(y, x) / DEGREE, 360) };
}

GeoPoint geo_unproject(GeoPoint origin, MapPoint point)
{
    const double distance_m = hypot(point.x_m, point.y_m);
    if (distance_m == 0) {
        return origin;
    }
    const double from = origin.latitude_deg * DEGREE;
    const double up = cos(distance_m / EARTH_RADIUS_M);
    const double out = sin(distance_m / EARTH_RADIUS_M) / distance_m;
    const double north = out * point.y_m;
    return point_toward(up * cos(from) - north * sin(from), out * point.x_m,
                        up * sin(from) + north * cos(from), origin.longitude_deg);
}

GeoPoint geo_middle(const GeoPoint *points, size_t count)
{
    g_assert(count > 0);
    g_autofree double *x = g_new(double, 3 * count);
    double *y = x + count;
    double *z = y + count;
    for (size_t i = 0; i < count; i++) {
        const double latitude = points[i].latitude_deg * DEGREE;
        x[i] = cos(latitude) * cos(points[i].longitude_deg * DEGREE);
        y[i] = cos(latitude) * sin(points[i].longitude_deg * DEGREE);
        z[i] = sin(latitude);
    }
    return point_toward(gsl_stats_median(x, 1, count), gsl_stats_median(y, 1, count),
                        gsl_stats_median(z, 1, count), 0);
}
