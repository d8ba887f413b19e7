/* Meshtastic's two ciphers (CryptoEngine.cpp), from Nettle. `in` and `out` must not overlap. */
#ifndef MODELS_WIRE_CIPHER_H
#define MODELS_WIRE_CIPHER_H

#include "models/mesh/message.h"
#include "models/wire/keys.h"

/* AES-CTR, which both encrypts and decrypts. */
void cipher_channel(const MeshChannel *channel, const Message *message, const uint8_t *in,
                    size_t count, uint8_t *out);

/* SHA-256 of the X25519 secret. */
Key cipher_shared_key(Key own_private_key, Key other_public_key);
/* AES-CCM. It adds MESH_PKI_BYTES: a tag, and then the extra nonce. */
void cipher_encrypt_direct(Key shared_key, const Message *message, uint32_t extra_nonce,
                           const uint8_t *in, size_t count, uint8_t *out);
/* `count` is of `in`, and at least MESH_PKI_BYTES. False if the tag does not match. */
bool cipher_decrypt_direct(Key shared_key, const Message *message, const uint8_t *in, size_t count,
                           uint8_t *out);

#endif
