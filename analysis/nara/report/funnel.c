#include "analysis/nara/report/funnel.h"

#include "analysis/formats/sheet.h"
#include "analysis/nara/messages.h"

void funnel_add(json_t *data, const Summary *summary)
{
    static const SheetColumn columns[] = {
        { "Stage", 0 }, { "Count", 0 }, { "Of invites (%)", 1 }, { 0 }
    };
    json_t *sheet = sheet_add(data, "funnel", "From invite to finished battle",
                              "A battle is finished when both sides hold the result.", columns);
    const double sent = summary_get(summary, "nara.invites_sent");
    /* Another core may have no message of this name. */
    const double read = summary_find(summary, GAME_MESSAGE_PREFIX "invite.count") -
                        summary_find(summary, GAME_MESSAGE_PREFIX "invite.lost");
    const struct {
        const char *label;
        double count;
    } stages[] = {
        { "Invites sent", sent },
        { "Reached the opponent", read },
        { "Accepted", summary_get(summary, "nara.invites_accepted") },
        { "Finished", summary_get(summary, "nara.battles_finished") },
    };
    for (size_t i = 0; sent > 0 && i < G_N_ELEMENTS(stages); i++) {
        sheet_add_row(sheet, stages[i].label,
                      (double[]){ stages[i].count, 100 * stages[i].count / sent });
    }
}
