/* GMP, for a program that must give the same answers where `long` has 32 bits.
 *
 * GMP takes and gives machine numbers as `long`. Here the compiler refuses any wider than 32 bits,
 * on every machine, and wider ones go through the functions of base/fraction.h. */
#ifndef BASE_NARROW_GMP_H
#define BASE_NARROW_GMP_H

#include <stdio.h> /* before gmp.h, which then declares all of its functions */

#include <gmp.h>

#define GMP_NARROW(number)                                                                         \
    ((void)sizeof(struct {                                                                         \
         _Static_assert(sizeof(number) <= 4, "GMP's long may have 32 bits; see base/fraction.h");  \
         char unused;                                                                              \
     }),                                                                                           \
     (number))

#undef mpq_set_si
#define mpq_set_si(a, b, c) __gmpq_set_si(a, GMP_NARROW(b), GMP_NARROW(c))
#undef mpq_set_ui
#define mpq_set_ui(a, b, c) __gmpq_set_ui(a, GMP_NARROW(b), GMP_NARROW(c))
#undef mpq_cmp_si
#define mpq_cmp_si(a, b, c) __gmpq_cmp_si(a, GMP_NARROW(b), GMP_NARROW(c))
#undef mpq_cmp_ui
#define mpq_cmp_ui(a, b, c) __gmpq_cmp_ui(a, GMP_NARROW(b), GMP_NARROW(c))
#undef mpz_set_si
#define mpz_set_si(a, b) __gmpz_set_si(a, GMP_NARROW(b))
#undef mpz_set_ui
#define mpz_set_ui(a, b) __gmpz_set_ui(a, GMP_NARROW(b))
#undef mpz_init_set_ui
#define mpz_init_set_ui(a, b) __gmpz_init_set_ui(a, GMP_NARROW(b))
#undef mpz_cmp_ui
#define mpz_cmp_ui(a, b) __gmpz_cmp_ui(a, GMP_NARROW(b))
#undef mpz_add_ui
#define mpz_add_ui(a, b, c) __gmpz_add_ui(a, b, GMP_NARROW(c))
#undef mpz_sub_ui
#define mpz_sub_ui(a, b, c) __gmpz_sub_ui(a, b, GMP_NARROW(c))
#undef mpz_mul_ui
#define mpz_mul_ui(a, b, c) __gmpz_mul_ui(a, b, GMP_NARROW(c))
#undef mpz_addmul_ui
#define mpz_addmul_ui(a, b, c) __gmpz_addmul_ui(a, b, GMP_NARROW(c))

/* These have no use that is safe for every number. */
#undef mpz_get_si
#undef mpz_fits_slong_p
#undef mpz_fits_ulong_p
#undef mpz_init_set_si
#undef mpz_cmp_si
#undef mpz_mul_si

#endif
