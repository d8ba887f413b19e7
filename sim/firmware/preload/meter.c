/* Lets the game's hashing take as long as on the node's board. */
#include "firmware-core/ports/meter.h"
#include "sim/firmware/preload/preload.h"

REPLACES(nara_meter, void, take_work, const NaraWork *work)
{
    put_output(OUTPUT_WORK, work, sizeof *work);
    if (work->hashes > 0) {
        thread_sleep_until(mailbox->now_us + (int64_t)(1e6 * work->hashes / mailbox->hashes_per_s),
                           NULL);
    }
}
