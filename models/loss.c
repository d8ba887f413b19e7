#include "models/loss.h"

const char *const loss_names[LOSS_COUNT] = {
    [LOSS_NONE] = "decoded",
    [LOSS_COLLISION] = "collision",
    [LOSS_HALF_DUPLEX] = "half_duplex",
    [LOSS_WEAK_SIGNAL] = "weak_signal",
    [LOSS_NODE_OFF] = "node_off",
    [LOSS_INJECTED] = "injected",
    [LOSS_QUEUE_FULL] = "queue_full",
    [LOSS_DUTY_CYCLE] = "duty_cycle",
    [LOSS_TOO_LARGE] = "too_large",
    [LOSS_NO_KEY_AT_SENDER] = "no_key_at_sender",
    [LOSS_NO_KEY_AT_RECEIVER] = "no_key_at_receiver",
    [LOSS_OTHER_CHANNEL] = "other_channel",
    [LOSS_HOP_LIMIT] = "hop_limit",
    [LOSS_NOT_RELAYED] = "not_relayed",
    [LOSS_NOT_NEXT_HOP] = "not_next_hop",
    [LOSS_CANCELLED] = "cancelled",
    [LOSS_CUT_OFF] = "cut_off",
    [LOSS_IN_FIRMWARE] = "in_firmware",
    [LOSS_OUT_OF_RANGE] = "out_of_range",
    [LOSS_UNFINISHED] = "unfinished",
};
