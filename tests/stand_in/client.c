/* The client's protocol over TCP. Settings are kept as they come, and told back. */
#include "nara/platform.h"
#include "tests/stand_in/stand_in.h"

#include <netinet/in.h>
#include <pb_decode.h>
#include <pb_encode.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SETTINGS_FILE "prefs/settings"
#define NO_KEY 39

static struct {
    char name[40];
    wire_Config config;
} settings;

static int listener;
static int client = -1;

bool is_called(const char *name)
{
    return g_str_has_prefix(settings.name, name);
}

void client_begin(void)
{
    FILE *file = fopen(SETTINGS_FILE, "r");
    if (file) {
        g_assert(fread(&settings, sizeof settings, 1, file) == 1);
        fclose(file);
    }
    const struct sockaddr_in loopback = { AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
    listener = socket(AF_INET, SOCK_STREAM, 0);
    g_assert(bind(listener, (const struct sockaddr *)&loopback, sizeof loopback) == 0);
    listen(listener, 1);
}

static void tell(wire_FromRadio message)
{
    uint8_t bytes[512] = { 0x94, 0xC3 };
    pb_ostream_t stream = pb_ostream_from_buffer(bytes + 4, sizeof bytes - 4);
    g_assert(pb_encode(&stream, wire_FromRadio_fields, &message));
    bytes[2] = stream.bytes_written >> 8;
    bytes[3] = stream.bytes_written;
    g_assert(client < 0 || write(client, bytes, 4 + stream.bytes_written) > 0);
}

void client_tell(const wire_MeshPacket *packet)
{
    tell((wire_FromRadio){ wire_FromRadio_packet_tag, .body.packet = *packet });
}

static void tell_queue(uint32_t packet_id)
{
    const wire_FromRadio_QueueStatus status = { UINT16_MAX - flooding_count(), UINT16_MAX,
                                                packet_id };
    tell((wire_FromRadio){ wire_FromRadio_queue_status_tag, .body.queue_status = status });
}

static void take_admin(const wire_Data *data)
{
    wire_Admin admin = { 0 };
    pb_istream_t stream = pb_istream_from_buffer(data->payload.bytes, data->payload.size);
    g_assert(pb_decode(&stream, wire_Admin_fields, &admin));
    if (admin.which_body == wire_Admin_set_owner_tag) {
        g_strlcpy(settings.name, admin.body.set_owner.long_name, sizeof settings.name);
    } else if (admin.which_body == wire_Admin_set_config_tag &&
               !(is_called("stubborn") && admin.body.set_config.has_device)) {
        /* Decoding on top of what is there replaces the one section that is given. */
        uint8_t bytes[256];
        pb_ostream_t out = pb_ostream_from_buffer(bytes, sizeof bytes);
        pb_encode(&out, wire_Config_fields, &admin.body.set_config);
        pb_istream_t in = pb_istream_from_buffer(bytes, out.bytes_written);
        pb_decode_ex(&in, wire_Config_fields, &settings.config, PB_DECODE_NOINIT);
    } else if (admin.which_body == wire_Admin_set_favourite_tag) {
        printf("favourite %08x\n", admin.body.set_favourite);
    } else if (admin.which_body == wire_Admin_commit_edit_tag) {
        mkdir("prefs", 0700);
        FILE *file = fopen(SETTINGS_FILE, "w");
        fwrite(&settings, sizeof settings, 1, file);
        fclose(file);
    }
}

static void take_packet(wire_MeshPacket *packet)
{
    tell_queue(packet->id);
    if (packet->decoded.port == PORT_ADMIN) {
        take_admin(&packet->decoded);
    } else if (packet->decoded.port == NARA_PORT) {
        game_control(&packet->decoded);
    } else if (packet->to == own_number) {
        printf("told on port %u\n", packet->decoded.port);
    } else if (packet->to == MESH_BROADCAST) {
        mischief_do();
        packet->decoded.port = is_called("novel") ? 77 : packet->decoded.port;
        flooding_send(packet);
    } else {
        client_tell(&(wire_MeshPacket){
            own_number, own_number, true,
            .decoded = { PORT_ROUTING, { 2, { 0x18, NO_KEY } }, .request_id = packet->id } });
    }
}

static void take(const uint8_t *bytes, size_t count)
{
    wire_ToRadio message = { 0 };
    pb_istream_t stream = pb_istream_from_buffer(bytes, count);
    g_assert(pb_decode(&stream, wire_ToRadio_fields, &message));
    if (message.which_body == wire_ToRadio_packet_tag) {
        take_packet(&message.body.packet);
    } else if (message.which_body == wire_ToRadio_heartbeat_tag) {
        tell_queue(0);
    } else {
        tell((wire_FromRadio){ wire_FromRadio_my_info_tag, .body.my_info = { own_number } });
        tell((wire_FromRadio){ wire_FromRadio_metadata_tag, .body.metadata = { "stand-in" } });
        tell((wire_FromRadio){ wire_FromRadio_config_tag, .body.config = settings.config });
        tell((wire_FromRadio){ wire_FromRadio_config_complete_tag,
                               .body.config_complete = message.body.want_config });
    }
}

void client_run(void)
{
    client = client < 0 ? accept(listener, NULL, NULL) : client;
    uint8_t bytes[512];
    while (client >= 0 && read(client, bytes, 4) == 4) {
        const size_t count = bytes[2] << 8 | bytes[3];
        g_assert(read(client, bytes, count) == (ssize_t)count);
        take(bytes, count);
    }
}
