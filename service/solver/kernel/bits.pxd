# Counts bits with the processor's own instruction, if a check at import finds that it has one.

cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__x86_64__)
    static int has_popcnt;
    __attribute__((constructor)) static void check_for_popcnt(void) {
        __builtin_cpu_init();
        has_popcnt = __builtin_cpu_supports("popcnt");
    }
    #endif

    static inline unsigned long long popcount(unsigned long long bits) {
    #if defined(__GNUC__) && defined(__x86_64__)
        if (__builtin_expect(has_popcnt, 1)) {
            __asm__("popcntq %0, %0" : "+r"(bits) : : "cc");
            return bits;
        }
    #endif
        bits -= bits >> 1 & 0x5555555555555555ULL;
        bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
        return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56;
    }
    """
    unsigned long long popcount(unsigned long long bits) noexcept nogil
