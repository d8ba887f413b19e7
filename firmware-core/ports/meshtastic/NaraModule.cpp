#include "NaraModule.h"

#include "NodeDB.h"
#include "graphics/Screen.h"
#include "sleep.h"

#include <algorithm>
#include <cstring>

/* A core that wants a tick this soon is searching. */
static constexpr uint32_t SEARCH_TURN_MAX_MS = 150;

NaraModule::NaraModule(NaraMode mode, std::initializer_list<Setting> changes)
    : SinglePortModule("nara", static_cast<meshtastic_PortNum>(NARA_PORT)), OSThread("Nara"),
      state(new uint64_t[nara_core.state_bytes / sizeof(uint64_t) + 1]), coreConfig{ &platform,
                                                                                     settings,
                                                                                     mode }
{
    for (size_t i = 0; i < nara_core.setting_count; i++) {
        settings[i] = nara_core.settings[i].default_value;
    }
    for (const Setting &setting : changes) {
        change(setting);
    }
    sleepObserver.observe(&preflightSleep);
}

void NaraModule::change(const Setting &setting)
{
    for (size_t i = 0; i < nara_core.setting_count; i++) {
        const NaraSettingInfo &info = nara_core.settings[i];
        if (strcmp(info.name, setting.name) == 0 && setting.value >= info.min &&
            setting.value <= info.max) {
            settings[i] = setting.value;
            return;
        }
    }
    LOG_ERROR("Nara ignores %s: no such setting, or out of range", setting.name);
}

/* Routing comes after this module. It relays the packet and enters its sender in the node
 * database, so the packet must go on, and the core must not see it until then. */
ProcessMessage NaraModule::handleReceived(const meshtastic_MeshPacket &packet)
{
    inbox.push(packet);
    setIntervalFromNow(0);
    concurrency::mainDelay.interrupt();
    return ProcessMessage::CONTINUE;
}

/* One call each time round the firmware's loop, so that the radio is served in between. */
int32_t NaraModule::runOnce()
{
    calledAtMs = millis();
    waitMs = callCore(calledAtMs);
    if (!inbox.empty()) {
        return 0;
    }
    /* The core counts from the start of the call, and the scheduler from its end. */
    const uint32_t spentMs = millis() - calledAtMs;
    return waitMs > spentMs ? std::min<uint32_t>(waitMs - spentMs, INT32_MAX) : 1;
}

uint32_t NaraModule::callCore(uint32_t nowMs)
{
    if (!hasBooted) {
        hasBooted = true;
        platform = naraServices();
        platform.context = this;
#if HAS_SCREEN
        platform.show = show;
#endif
        return nara_core.boot(state.get(), &coreConfig, nowMs);
    }
    if (inbox.empty()) {
        return nara_core.tick(state.get(), nowMs);
    }
    const uint32_t nextMs = deliver(inbox.front(), nowMs);
    inbox.pop();
    return nextMs;
}

uint32_t NaraModule::deliver(const meshtastic_MeshPacket &packet, uint32_t nowMs)
{
    /* The firmware drops a packet from the air that has no sender. */
    if (packet.from == 0 && !packet.via_mqtt && isToUs(&packet)) {
        return deliverFromClient(packet.decoded.payload, nowMs);
    }
    const int8_t hopsUsed = getHopsAway(packet);
    NaraPacket received = {};
    received.from = packet.from;
    received.to = packet.to;
    received.payload = packet.decoded.payload.bytes;
    received.payload_bytes = packet.decoded.payload.size;
    received.hop_limit = packet.hop_limit;
    received.hops_used = hopsUsed < 0 ? NARA_HOPS_UNKNOWN : hopsUsed;
    received.snr_db = static_cast<int8_t>(packet.rx_snr);
    received.via_mqtt = packet.via_mqtt;
    return nara_core.receive(state.get(), &received, nowMs);
}

uint32_t NaraModule::deliverFromClient(const meshtastic_Data_payload_t &payload, uint32_t nowMs)
{
    const uint8_t *bytes = payload.bytes;
    if (coreConfig.mode == NARA_MODE_GATEWAY) {
        return nara_core.backhaul_receive(state.get(), bytes, payload.size, nowMs);
    }
    if (payload.size != 5) {
        return nara_core.tick(state.get(), nowMs);
    }
    NaraInput shot = {};
    shot.puzzle_id = bytes[0];
    shot.vx = static_cast<int16_t>(bytes[1] | bytes[2] << 8);
    shot.vy = static_cast<int16_t>(bytes[3] | bytes[4] << 8);
    return nara_core.input(state.get(), &shot, nowMs);
}

/* Light sleep would stop a search for half a minute at a time. The veto lapses by itself, because
 * the firmware waits for it before a shutdown, and runs no threads meanwhile. */
int NaraModule::vetoSleep(void *)
{
    return waitMs <= SEARCH_TURN_MAX_MS && millis() - calledAtMs <= SEARCH_TURN_MAX_MS;
}

#if HAS_SCREEN
void NaraModule::show(void *context, const uint8_t frame[NARA_SCREEN_BYTES], bool wake)
{
    NaraModule *module = static_cast<NaraModule *>(context);
    memcpy(module->picture, frame, NARA_SCREEN_BYTES);
    if (wake && screen) {
        screen->setOn(true);
        module->requestFocus();
        UIFrameEvent event;
        event.action = UIFrameEvent::Action::REGENERATE_FRAMESET;
        module->notifyObservers(&event);
    }
}

void NaraModule::drawFrame(OLEDDisplay *display, OLEDDisplayUiState *, int16_t x, int16_t y)
{
    x += (display->getWidth() - NARA_SCREEN_WIDTH) / 2;
    y += (display->getHeight() - NARA_SCREEN_HEIGHT) / 2;
    display->setColor(WHITE);
    for (int pixel = 0; pixel < NARA_SCREEN_WIDTH * NARA_SCREEN_HEIGHT; pixel++) {
        if (picture[pixel / 8] & 0x80 >> pixel % 8) {
            display->setPixel(x + pixel % NARA_SCREEN_WIDTH, y + pixel / NARA_SCREEN_WIDTH);
        }
    }
}

bool NaraModule::wantUIFrame()
{
    return true;
}

Observable<const UIFrameEvent *> *NaraModule::getUIFrameObservable()
{
    return this;
}
#endif
