/* Linux's spidev, with the chip on it. */
#include "sim/firmware/preload/preload.h"

#include <fcntl.h>
#include <linux/spi/spidev.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>

#define DEVICE "/dev/spidev"

static int spi_file = -1;

REPLACES(open, int, open_file, const char *path, int flags, ...)
{
    if (strncmp(path, DEVICE, strlen(DEVICE)) == 0) {
        return spi_file = dummy_file();
    }
    va_list arguments;
    va_start(arguments, flags);
    const bool creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return openat(AT_FDCWD, path, flags, mode);
}
ALSO_REPLACES(open64, open_file, open);
ALSO_REPLACES(__open_2, open_file, open);
ALSO_REPLACES(__open64_2, open_file, open);

/* NOLINTBEGIN(performance-no-int-to-ptr): spidev's way. */
REPLACES(ioctl, int, control_file, int file, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    const struct spi_ioc_transfer *transfer = va_arg(arguments, void *);
    va_end(arguments);
    if (file != spi_file) {
        return (int)syscall(SYS_ioctl, file, request, transfer);
    }
    if ((uint32_t)request != SPI_IOC_MESSAGE(1) || !transfer->tx_buf) {
        return 0;
    }
    sx1262_transfer((const uint8_t *)(uintptr_t)transfer->tx_buf,
                    (uint8_t *)(uintptr_t)transfer->rx_buf, transfer->len);
    return (int)transfer->len;
}
/* NOLINTEND(performance-no-int-to-ptr) */
ALSO_REPLACES(__ioctl_time64, control_file, ioctl);
