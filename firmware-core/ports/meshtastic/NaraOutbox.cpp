#include "NaraOutbox.h"

#include "MeshService.h"
#include "NaraServices.h"
#include "NodeDB.h"

#include <algorithm>

static constexpr size_t HELD_MAX_BYTES = 8192;
/* The firmware does not say when its queue empties. With no client there, asking slows down. */
static constexpr int32_t FIRST_RETRY_MS = 5;
static constexpr int32_t LONGEST_RETRY_MS = 1000;

NaraOutbox::NaraOutbox() : OSThread("NaraOutbox")
{
}

void NaraOutbox::add(const uint8_t *bytes, size_t count)
{
    reports.emplace_back(bytes, bytes + count);
    for (heldBytes += count; heldBytes > HELD_MAX_BYTES; reports.pop_front()) {
        heldBytes -= reports.front().size();
    }
    retryMs = FIRST_RETRY_MS;
    setIntervalFromNow(0);
    concurrency::mainDelay.interrupt();
}

/* Straight to the client's queue and never through the router, so no report can reach the air. */
int32_t NaraOutbox::runOnce()
{
    if (service->isToPhoneQueueEmpty()) {
        handedOver = 0;
        retryMs = FIRST_RETRY_MS;
    }
    for (; !reports.empty() && handedOver < std::max(MAX_RX_TOPHONE / 2, 1); handedOver++) {
        const std::vector<uint8_t> &report = reports.front();
        meshtastic_MeshPacket *packet =
            naraNewPacket(nodeDB->getNodeNum(), report.data(), report.size());
        if (!packet) {
            break;
        }
        service->sendToPhone(packet);
        heldBytes -= report.size();
        reports.pop_front();
    }
    retryMs = std::min(2 * retryMs, LONGEST_RETRY_MS);
    return reports.empty() ? INT32_MAX : retryMs;
}
