#include "analysis/verdicts/measured.h"

void measured_add_line(const Summary *summary, GPtrArray *lines)
{
    const double bias_db = summary_get(summary, "links.model_bias_db");
    const double fitted_db = summary_get(summary, "links.fitted_rms_db");
    const double compared = summary_get(summary, "links.compared");
    if (isnan(bias_db)) {
        return;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "Against %.0f measured link%s the model is %.1f dB too %s (RMS error %.1f dB)",
                    compared, compared == 1 ? "" : "s", fabs(bias_db),
                    bias_db < 0 ? "gloomy" : "hopeful", summary_get(summary, "links.model_rms_db"));
    if (!isnan(fitted_db)) {
        g_string_append_printf(
            text, "; once fitted, it is off by %.1f dB RMS on links left out of the fit",
            fitted_db);
    }
    g_ptr_array_add(lines, g_string_free(g_string_append_c(text, '.'), FALSE));
}
