/* Runs the core as a module of Meshtastic 2.7: it makes the calls into the core, and keeps the
 * picture. NaraServices.cpp has the other callbacks. */
#ifndef NARA_PORTS_MESHTASTIC_NARA_MODULE_H
#define NARA_PORTS_MESHTASTIC_NARA_MODULE_H

#include "NaraServices.h"
#include "Observer.h"
#include "SinglePortModule.h"
#include "concurrency/OSThread.h"

#include <initializer_list>
#include <memory>
#include <queue>

class NaraModule : public SinglePortModule,
                   public Observable<const UIFrameEvent *>,
                   private concurrency::OSThread
{
  public:
    /* As named in a scenario's `nara:`. A duration is in milliseconds, and a choice is an index. */
    struct Setting {
        const char *name;
        uint32_t value;
    };

    explicit NaraModule(NaraMode mode = NARA_MODE_PLAYER,
                        std::initializer_list<Setting> changes = {});

  protected:
    ProcessMessage handleReceived(const meshtastic_MeshPacket &packet) override;
    int32_t runOnce() override;

#if HAS_SCREEN
    void drawFrame(OLEDDisplay *display, OLEDDisplayUiState *, int16_t x, int16_t y) override;
    bool wantUIFrame() override;
    Observable<const UIFrameEvent *> *getUIFrameObservable() override;

  private:
    static void show(void *context, const uint8_t frame[NARA_SCREEN_BYTES], bool wake);
    uint8_t picture[NARA_SCREEN_BYTES] = {};
#endif

  private:
    void change(const Setting &setting);
    uint32_t callCore(uint32_t nowMs);
    uint32_t deliver(const meshtastic_MeshPacket &packet, uint32_t nowMs);
    uint32_t deliverFromClient(const meshtastic_Data_payload_t &payload, uint32_t nowMs);
    int vetoSleep(void *);

    CallbackObserver<NaraModule, void *> sleepObserver{ this, &NaraModule::vetoSleep };
    std::unique_ptr<uint64_t[]> state;
    uint32_t settings[NARA_SETTINGS_MAX] = {};
    NaraPlatform platform = {};
    NaraConfig coreConfig;
    std::queue<meshtastic_MeshPacket> inbox;
    bool hasBooted = false;
    uint32_t calledAtMs = 0;
    uint32_t waitMs = 0;
};

#endif
