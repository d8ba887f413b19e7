#include "models/wire/cipher.h"

#include <nettle/ccm.h>
#include <nettle/ctr.h>
#include <nettle/curve25519.h>
#include <nettle/macros.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>

#define DIRECT_NONCE_BYTES 13
#define TAG_BYTES 8

static void make_nonce(const Message *message, uint32_t extra, uint8_t nonce[AES_BLOCK_SIZE])
{
    LE_WRITE_UINT32(nonce, message->id);
    LE_WRITE_UINT32(nonce + 4, extra);
    LE_WRITE_UINT32(nonce + 8, message->from);
    LE_WRITE_UINT32(nonce + 12, 0U);
}

void cipher_channel(const MeshChannel *channel, const Message *message, const uint8_t *in,
                    size_t count, uint8_t *out)
{
    const struct nettle_cipher *aes =
        channel->key_bytes == AES128_KEY_SIZE ? &nettle_aes128 : &nettle_aes256;
    union {
        struct aes128_ctx aes128;
        struct aes256_ctx aes256;
    } context;
    aes->set_encrypt_key(&context, channel->key);
    uint8_t counter[AES_BLOCK_SIZE];
    make_nonce(message, 0, counter);
    ctr_crypt(&context, aes->encrypt, AES_BLOCK_SIZE, counter, count, out, in);
}

Key cipher_shared_key(Key own_private_key, Key other_public_key)
{
    Key key;
    curve25519_mul(key.bytes, own_private_key.bytes, other_public_key.bytes);
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, KEY_BYTES, key.bytes);
    sha256_digest(&hash, KEY_BYTES, key.bytes);
    return key;
}

void cipher_encrypt_direct(Key shared_key, const Message *message, uint32_t extra_nonce,
                           const uint8_t *in, size_t count, uint8_t *out)
{
    uint8_t nonce[AES_BLOCK_SIZE];
    make_nonce(message, extra_nonce, nonce);
    struct ccm_aes256_ctx ccm;
    ccm_aes256_set_key(&ccm, shared_key.bytes);
    ccm_aes256_encrypt_message(&ccm, DIRECT_NONCE_BYTES, nonce, 0, NULL, TAG_BYTES,
                               count + TAG_BYTES, out, in);
    LE_WRITE_UINT32(out + count + TAG_BYTES, extra_nonce);
}

bool cipher_decrypt_direct(Key shared_key, const Message *message, const uint8_t *in, size_t count,
                           uint8_t *out)
{
    const size_t plain_bytes = count - MESH_PKI_BYTES;
    uint8_t nonce[AES_BLOCK_SIZE];
    make_nonce(message, LE_READ_UINT32(in + plain_bytes + TAG_BYTES), nonce);
    struct ccm_aes256_ctx ccm;
    ccm_aes256_set_key(&ccm, shared_key.bytes);
    return ccm_aes256_decrypt_message(&ccm, DIRECT_NONCE_BYTES, nonce, 0, NULL, TAG_BYTES,
                                      plain_bytes, out, in);
}
