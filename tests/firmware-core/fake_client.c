#include "tests/firmware-core/fake_client.h"

#include <criterion/criterion.h>
#include <pb_decode.h>
#include <pb_encode.h>

#define REPORTS_MAX 4096

static nara_Report reports[REPORTS_MAX];
static size_t report_count;

static void receive(G_GNUC_UNUSED void *context, const uint8_t *bytes, size_t count)
{
    pb_istream_t stream = pb_istream_from_buffer(bytes, count);

    cr_assert(count <= NARA_PAYLOAD_MAX_BYTES && report_count < REPORTS_MAX);
    cr_assert(pb_decode(&stream, nara_Report_fields, &reports[report_count++]));
}

bool fake_take_report(pb_size_t tag, nara_Report *report)
{
    for (size_t i = 0; i < report_count; i++) {
        if (reports[i].which_body == tag) {
            *report = reports[i];
            reports[i].which_body = 0;
            return true;
        }
    }
    return false;
}

FakeNode *fake_add_radio(FakeMesh *mesh, uint32_t number)
{
    FakeNode *node = fake_add(mesh, number);

    node->waits_for_owner = true;
    node->platform.report = receive;
    fake_boot(node);
    return node;
}

void fake_reboot_radio(FakeNode *node)
{
    for (size_t i = 0; i < nara_core.setting_count; i++) {
        node->settings[i] = nara_core.settings[i].default_value;
    }
    fake_boot(node);
}

nara_State fake_ask_in_bytes(FakeNode *node, const char *bytes, size_t count)
{
    nara_Report report;

    fake_control(node, (const uint8_t *)bytes, count);
    cr_assert(report_count > 0 && reports[report_count - 1].which_body == nara_Report_state_tag,
              "an answer ends with the state");
    fake_take_report(nara_Report_state_tag, &report);
    return report.body.state;
}

nara_State fake_ask(FakeNode *node, nara_Request request)
{
    uint8_t bytes[NARA_PAYLOAD_MAX_BYTES];
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, sizeof bytes);

    cr_assert(pb_encode(&stream, nara_Request_fields, &request));
    return fake_ask_in_bytes(node, (const char *)bytes, stream.bytes_written);
}

uint32_t fake_read_setting(FakeNode *node, const char *name)
{
    uint32_t value = UINT32_MAX;
    size_t count = 0;

    fake_ask(node, (nara_Request){ .read_settings = true });
    for (nara_Report report; fake_take_report(nara_Report_setting_tag, &report); count++) {
        value = g_str_equal(report.body.setting.name, name) ? report.body.setting.value : value;
    }
    cr_assert_eq(count, nara_core.setting_count);
    return value;
}
