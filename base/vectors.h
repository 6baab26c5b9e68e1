/* Marks a function to be compiled once for each width of vector; the loader picks the best. Its
 * file needs -O3, which the Makefile gives it. */
#ifndef BASE_VECTORS_H
#define BASE_VECTORS_H

#include <stdint.h> /* defines __GLIBC__ */

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define FOR_EACH_VECTOR_WIDTH                                                                      \
    __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_EACH_VECTOR_WIDTH
#endif

#endif
