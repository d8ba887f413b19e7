/* Carries out a Request from the node's own client, and answers it. */
#ifndef NARA_REQUEST_H
#define NARA_REQUEST_H

#include "../base/state.h"

void nara_request_receive(Nara *nara, const uint8_t *bytes, size_t count);

#endif
