#include "models/radio/measured.h"

#include <glib.h>
#include <math.h>

#define FOLDS 5
#define FLATTENING_STEPS 10
#define OFFSET_MAX_DB 100
#define OFFSETS_TRIED 20 /* Ten steps each way. */

static inline double error_db(const Reading *reading, Adjustment adjustment)
{
    const PathLoss line =
        path_loss_adjusted(reading->line, adjustment.offset_db, adjustment.flattening);
    const double excess_db = reading->loss_db - path_loss_at_decades_db(&line, reading->decades);
    const double most_db = reading->is_saturated ? 0 : INFINITY;
    return MIN(excess_db, most_db);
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

/* The errors of several offsets, side by side so that a compiler can use vectors. */
static void try_offsets(const Reading *readings, size_t count, double flattening,
                        const double offsets_db[OFFSETS_TRIED], double rms_db[OFFSETS_TRIED])
{
    double squares_db2[OFFSETS_TRIED] = { 0 };
    for (size_t i = 0; i < count; i++) {
        const Reading reading = readings[i];
        for (int j = 0; j < OFFSETS_TRIED; j++) {
            const double one_db = error_db(&reading, (Adjustment){ offsets_db[j], flattening });
            squares_db2[j] += one_db * one_db;
        }
    }
    for (int j = 0; j < OFFSETS_TRIED; j++) {
        rms_db[j] = sqrt(squares_db2[j] / (double)count);
    }
}

/* Floors and caps leave the error flat in places, so this scans, ever more finely. A tie goes to
 * the smaller change. */
static double best_offset_db(const Reading *readings, size_t count, double flattening)
{
    double best_db = 0;
    double least_db = measured_error(readings, count, (Adjustment){ 0, flattening }).rms_db;
    for (int tenths = OFFSET_MAX_DB; tenths >= 1; tenths /= 10) {
        double offsets_db[OFFSETS_TRIED];
        double rms_db[OFFSETS_TRIED];
        for (int i = 0; i < OFFSETS_TRIED; i++) {
            const int steps = i % 2 ? -(i / 2 + 1) : i / 2 + 1;
            offsets_db[i] = best_db + steps * tenths / 10.0;
        }
        try_offsets(readings, count, flattening, offsets_db, rms_db);
        for (int i = 0; i < OFFSETS_TRIED; i++) {
            if (rms_db[i] < least_db) {
                least_db = rms_db[i];
                best_db = offsets_db[i];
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
    g_autoptr(GHashTable) folds = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!g_hash_table_contains(folds, GUINT_TO_POINTER(readings[i].pair))) {
            g_hash_table_insert(folds, GUINT_TO_POINTER(readings[i].pair),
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
                GPOINTER_TO_UINT(g_hash_table_lookup(folds, GUINT_TO_POINTER(readings[i].pair))) ==
                fold;
            dealt[is_out ? count - ++left_out : kept++] = readings[i];
        }
        const Adjustment fit = kept ? measured_fit(dealt, kept) : (Adjustment){ 0 };
        const ModelError error = measured_error(dealt + kept, left_out, fit);
        sum_db += error.bias_db * (double)left_out;
        squares_db2 += error.rms_db * error.rms_db * (double)left_out;
    }
    return (ModelError){ sum_db / (double)count, sqrt(squares_db2 / (double)count) };
}
