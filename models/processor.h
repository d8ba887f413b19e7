/* Gets more out of the processor, without changing a result. */
#ifndef MODELS_PROCESSOR_H
#define MODELS_PROCESSOR_H

/* Compiles a function a second time, with the wider vectors and the bit counting that the x86-64
 * baseline lacks. One of the two is chosen at start-up. */
#ifdef __x86_64__
#define ALSO_FOR_NEWER_PROCESSORS __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_FOR_NEWER_PROCESSORS
#endif

#endif
