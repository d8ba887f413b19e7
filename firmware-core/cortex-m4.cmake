# The nRF52840's processor. The call graphs are for the stack's budget. The last four
# options turn off what -Os still does for speed at the cost of about 470 bytes.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
string(JOIN " " CMAKE_C_FLAGS_INIT
       -mcpu=cortex-m4 -mthumb --specs=picolibc.specs -ffreestanding -Wall -Wextra -Wvla
       -ffunction-sections -fdata-sections -fcallgraph-info=su
       -fno-move-loop-invariants -fno-tree-loop-im -fno-schedule-insns2
       -fno-optimize-sibling-calls)
