#include "models/radio/measured.h"

#include <glib.h>
#include <math.h>

#define FOLDS 5
#define FLATTENING_STEPS 10
#define OFFSET_MAX_DB 100

static double error_db(const Reading *reading, Adjustment adjustment)
{
    const PathLoss line =
        path_loss_adjusted(reading->line, adjustment.offset_db, adjustment.flattening);
    const double excess_db = reading->loss_db - path_loss_db(&line, reading->distance_m);
    return reading->is_saturated ? MIN(excess_db, 0) : excess_db;
}

ModelError measured_error(const Reading *readings, size_t count, Adjustment adjustment)
{
    double sum_db = 0;
    double squares_db2 = 0;
    for (size_t i = 0; i < count; i++) {
        const double one_db = error_db(&readings[i], adjustment);
        sum_db += one_db;
        squares_db2 += one_db * one_db;
    }
    return (ModelError){ sum_db / (double)count, sqrt(squares_db2 / (double)count) };
}

/* Floors and caps leave the error flat in places, so this scans, ever more finely. A tie goes to
 * the smaller change. */
static double best_offset_db(const Reading *readings, size_t count, double flattening)
{
    double best_db = 0;
    double least_db = measured_error(readings, count, (Adjustment){ 0, flattening }).rms_db;
    for (int tenths = OFFSET_MAX_DB; tenths >= 1; tenths /= 10) {
        const double middle_db = best_db;
        for (int i = 2; i < 22; i++) {
            const int steps = i % 2 ? -(i / 2) : i / 2;
            const Adjustment tried = { middle_db + steps * tenths / 10.0, flattening };
            const double rms_db = measured_error(readings, count, tried).rms_db;
            if (rms_db < least_db) {
                least_db = rms_db;
                best_db = tried.offset_db;
            }
        }
    }
    return best_db;
}

Adjustment measured_fit(const Reading *readings, size_t count)
{
    Adjustment best = { 0 };
    double least_db = INFINITY;
    for (int i = 0; i <= FLATTENING_STEPS; i++) {
        const double flattening = (double)i / FLATTENING_STEPS;
        const Adjustment tried = { best_offset_db(readings, count, flattening), flattening };
        const double rms_db = measured_error(readings, count, tried).rms_db;
        if (rms_db < least_db) {
            least_db = rms_db;
            best = tried;
        }
    }
    return best;
}

ModelError measured_held_out_error(const Reading *readings, size_t count)
{
    /* The pairs are dealt to the folds in the order in which they come. */
    g_autoptr(GHashTable) folds = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < count; i++) {
        if (!g_hash_table_contains(folds, &readings[i].pair)) {
            g_hash_table_insert(folds, (void *)&readings[i].pair,
                                GUINT_TO_POINTER(g_hash_table_size(folds) % FOLDS));
        }
    }
    g_autofree Reading *dealt = g_new(Reading, count);
    double sum_db = 0;
    double squares_db2 = 0;
    for (guint fold = 0; fold < MIN(FOLDS, g_hash_table_size(folds)); fold++) {
        size_t kept = 0;
        size_t left_out = 0;
        for (size_t i = 0; i < count; i++) {
            const bool is_out =
                GPOINTER_TO_UINT(g_hash_table_lookup(folds, &readings[i].pair)) == fold;
            dealt[is_out ? count - ++left_out : kept++] = readings[i];
        }
        const Adjustment fit = kept ? measured_fit(dealt, kept) : (Adjustment){ 0 };
        const ModelError error = measured_error(dealt + kept, left_out, fit);
        sum_db += error.bias_db * (double)left_out;
        squares_db2 += error.rms_db * error.rms_db * (double)left_out;
    }
    return (ModelError){ sum_db / (double)count, sqrt(squares_db2 / (double)count) };
}
