#include "models/units.h"
#include "sim/cheats/cheat.h"

#include <glib.h>
#include <pb_decode.h>
#include <pb_encode.h>

const char *cheat_name(const Cheat *cheat)
{
    return cheat->name;
}

bool cheat_is_none(const Cheat *cheat)
{
    return cheat == cheat_at(0);
}

Cheater *cheater_new(const NodeGroup *group, const NaraPlatform *platform, CheatSendFunc *send,
                     Random random)
{
    Cheater *cheater = g_new(Cheater, 1);
    *cheater = (Cheater){ .cheat = group->cheat,
                          .group = group,
                          .platform = platform,
                          .send = send,
                          .random = random,
                          .memory = g_malloc0(group->cheat->memory_bytes) };
    return cheater;
}

void cheater_free(Cheater *cheater)
{
    g_free(cheater->memory);
    g_free(cheater);
}

static bool is_play(const Letter *letter)
{
    return letter->message.type >= nara_Type_PUZZLE_CHALLENGE;
}

static bool read_letter(const NaraPacket *packet, uint32_t peer, Letter *letter)
{
    pb_istream_t stream = pb_istream_from_buffer(packet->payload, packet->payload_bytes);
    *letter = (Letter){ .peer = peer, .hop_limit = packet->hop_limit, .kind = packet->message };
    pb_istream_t again = stream;
    return pb_decode(&stream, nara_Message_fields, &letter->message) &&
           (!is_play(letter) || pb_decode(&again, nara_Play_fields, &letter->play));
}

NaraPacket letter_to_packet(const Letter *letter, uint8_t bytes[NARA_PAYLOAD_MAX_BYTES])
{
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, NARA_PAYLOAD_MAX_BYTES);
    /* What does not fit goes out cut short, which a cheat does not mind. */
    (void)(is_play(letter) ? pb_encode(&stream, nara_Play_fields, &letter->play)
                           : pb_encode(&stream, nara_Message_fields, &letter->message));
    return (NaraPacket){ .to = letter->peer,
                         .payload = bytes,
                         .payload_bytes = stream.bytes_written,
                         .hop_limit = letter->hop_limit,
                         .message = letter->kind };
}

bool cheater_post(Cheater *cheater, const Letter *letter)
{
    uint8_t bytes[NARA_PAYLOAD_MAX_BYTES];
    const NaraPacket packet = letter_to_packet(letter, bytes);
    /* A core that has sent nothing may have no kinds of message to count this under. */
    return cheater->sent_count > 0 && cheater->send(cheater->platform->context, &packet);
}

uint8_t cheater_kind(const Cheater *cheater, const char *name)
{
    const NaraCore *core = cheater->group->core;
    for (size_t kind = 0; kind < core->message_count; kind++) {
        if (g_str_equal(core->message_names[kind], name)) {
            return (uint8_t)kind;
        }
    }
    return 0;
}

bool cheater_broadcast(Cheater *cheater, const char *name, const nara_Play *play)
{
    const NaraPlatform *platform = cheater->platform;
    const Letter letter = { .peer = NARA_BROADCAST,
                            .hop_limit = platform->radio(platform->context).hop_limit,
                            .kind = cheater_kind(cheater, name),
                            .message.type = play->type,
                            .play = *play };
    return cheater_post(cheater, &letter);
}

bool cheater_send(Cheater *cheater, const NaraPacket *packet)
{
    Letter letter;
    if (!read_letter(packet, packet->to, &letter)) {
        return cheater->send(cheater->platform->context, packet);
    }
    cheater->sent[cheater->sent_count++ % CHEAT_MEMORY_LETTERS] = letter;
    if (!cheater->cheat->rewrite) {
        return cheater->send(cheater->platform->context, packet);
    }
    return !cheater->cheat->rewrite(cheater, &letter) || cheater_post(cheater, &letter);
}

uint32_t cheater_draw(Cheater *cheater, uint32_t word)
{
    const uint32_t rigged = cheater->rigged_word;
    cheater->rigged_word = 0;
    return rigged ? rigged : word;
}

void cheater_hear(Cheater *cheater, const NaraPacket *packet)
{
    Letter letter;
    if (cheater->cheat->hear && read_letter(packet, packet->from, &letter)) {
        cheater->cheat->hear(cheater, &letter);
    }
}

int64_t cheater_act(Cheater *cheater)
{
    if (!cheater->cheat->act) {
        return NEVER_US;
    }
    cheater->cheat->act(cheater);
    return random_gap_us(&cheater->random, cheater->cheat->act_every_us);
}

const Letter *cheater_recall(Cheater *cheater)
{
    const uint32_t count = MIN(cheater->sent_count, CHEAT_MEMORY_LETTERS);
    return count ? &cheater->sent[random_below(&cheater->random, count)] : NULL;
}

bool cheater_address(Cheater *cheater, Letter *letter)
{
    const NaraPlatform *platform = cheater->platform;
    NaraNode node;
    uint32_t count = 0;
    while (platform->node_at(platform->context, count, &node)) {
        if (random_below(&cheater->random, ++count) == 0) {
            letter->peer = node.number;
        }
    }
    letter->hop_limit = platform->radio(platform->context).hop_limit;
    return count > 0;
}
