#include "analysis/sweep/sweep_report.h"

#include "analysis/formats/sheet.h"
#include "analysis/sweep/sweep_summary.h"
#include "analysis/sweep/sweep_text.h"

#define ROWS_MAX 500

void sweep_report_finish(json_t *sweep)
{
    json_object_set_new(sweep, "findings", sweep_findings(sweep));
    const size_t points = json_array_size(json_object_get(sweep, "points"));
    SheetColumn columns[SWEEP_HEADLINE_COUNT + 2] = { { "Point", 0 } };
    for (size_t i = 0; i < SWEEP_HEADLINE_COUNT; i++) {
        columns[i + 1] = (SheetColumn){ sweep_headlines[i].heading, sweep_headlines[i].decimals };
    }
    json_t *sheet = sheet_add(sweep, "points", "The points",
                              points > ROWS_MAX ? "Means over seeds, for the first " G_STRINGIFY(
                                                      ROWS_MAX) " points. sweep.csv has every run."
                                                : "Means over seeds. sweep.csv has every run.",
                              columns);
    for (size_t point = 0; point < MIN(points, ROWS_MAX); point++) {
        double values[SWEEP_HEADLINE_COUNT];
        for (size_t i = 0; i < SWEEP_HEADLINE_COUNT; i++) {
            values[i] = sweep_summary_estimate(sweep, sweep_headlines[i].metric, point).value;
        }
        g_autofree char *label = sweep_summary_label(sweep, point, 0);
        sheet_add_row(sheet, label, values);
    }
}
