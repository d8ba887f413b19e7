/* Holds the core's reports until the client has room for them. The firmware's own queue to the
 * client drops what does not fit, and is shared with people's messages. */
#ifndef NARA_PORTS_MESHTASTIC_NARA_OUTBOX_H
#define NARA_PORTS_MESHTASTIC_NARA_OUTBOX_H

#include "concurrency/OSThread.h"

#include <deque>
#include <vector>

class NaraOutbox : private concurrency::OSThread
{
  public:
    NaraOutbox();
    /* When it is full, the oldest reports go. */
    void add(const uint8_t *bytes, size_t count);

  private:
    int32_t runOnce() override;

    std::deque<std::vector<uint8_t>> reports;
    size_t heldBytes = 0;
    int handedOver = 0; /* Since the firmware's queue was last seen empty. */
    int32_t retryMs = 0;
};

#endif
