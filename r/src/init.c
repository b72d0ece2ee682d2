/* Registers the functions of the crate chronoreg-r with R. */

#include <stdint.h>

#include <R_ext/Rdynload.h>
#include <Rinternals.h>

/* savvy sets a result's lowest bit if it is an error's message, or the token of a jump that R had
   begun. Either leaves from here, after Rust has dropped what it held. */
static SEXP finish(SEXP result) {
    if (!((uintptr_t)result & 1)) {
        return result;
    }
    SEXP cause = (SEXP)((uintptr_t)result - 1);
    if (TYPEOF(cause) == CHARSXP) {
        Rf_errorcall(R_NilValue, "%s", CHAR(cause));
    }
    R_ContinueUnwind(cause);
}

#define FUNCTIONS(EACH)                                             \
    EACH(is_open, 1, (SEXP a), (a))                                 \
    EACH(infer, 2, (SEXP a, SEXP b), (a, b))                        \
    EACH(call, 4, (SEXP a, SEXP b, SEXP c, SEXP d), (a, b, c, d))   \
    EACH(encode, 1, (SEXP a), (a))                                  \
    EACH(decode, 1, (SEXP a), (a))                                  \
    EACH(load, 1, (SEXP a), (a))                                    \
    EACH(save, 4, (SEXP a, SEXP b, SEXP c, SEXP d), (a, b, c, d))   \
    EACH(write, 3, (SEXP a, SEXP b, SEXP c), (a, b, c))

#define DEFINE(name, count, parameters, arguments) \
    SEXP savvy_##name##__ffi parameters;           \
    static SEXP engine_##name parameters { return finish(savvy_##name##__ffi arguments); }
FUNCTIONS(DEFINE)

#define ENTRY(name, count, parameters, arguments) {"engine_" #name, (DL_FUNC)&engine_##name, count},
static const R_CallMethodDef entries[] = {FUNCTIONS(ENTRY){NULL, NULL, 0}};

void R_init_chronoreg(DllInfo *library) {
    R_registerRoutines(library, NULL, entries, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
}
