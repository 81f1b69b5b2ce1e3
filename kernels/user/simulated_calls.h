// Oclgrind's search for uninitialised values crashes on a vector literal that has a vector among its parts, and on the
// functions that store a second result. `gnomon check` has a user's kernel call these in their place.

// clang-format off
#define gnomon_JOIN_FOR(T)                                                                                  \
    static uint gnomon_put_##T(T* all, uint count, uint width, T one, T##2 two, T##3 three) {               \
        all[count] = width == 1 ? one : width == 2 ? two.x : three.x;                                       \
        if (width > 1) all[count + 1] = width == 2 ? two.y : three.y;                                       \
        if (width > 2) all[count + 2] = three.z;                                                            \
        return count + width;                                                                               \
    }                                                                                                       \
    static T##4 gnomon_join_##T(uint a, T a1, T##2 a2, T##3 a3, uint b, T b1, T##2 b2, T##3 b3,             \
                                uint c, T c1, T##2 c2, T##3 c3) {                                           \
        T all[5];                                                                                           \
        gnomon_put_##T(all, gnomon_put_##T(all, gnomon_put_##T(all, 0, a, a1, a2, a3), b, b1, b2, b3), c, c1, c2, c3); \
        return (T##4)(all[0], all[1], all[2], all[3]);                                                      \
    }

gnomon_JOIN_FOR(float)
gnomon_JOIN_FOR(int)
gnomon_JOIN_FOR(uint)

// The part is evaluated once, since only one of these selects it.
#define gnomon_PART(T, part)                                                                                \
    _Generic((part), T##2: 2, T##3: 3, default: 1), _Generic((part), T##2: 0, T##3: 0, default: (part)),    \
    _Generic((part), T##2: (part), default: (T##2)(0)), _Generic((part), T##3: (part), default: (T##3)(0))
// clang-format on

#define gnomon_JOIN(T, a, b, c, ...) gnomon_join_##T(gnomon_PART(T, a), gnomon_PART(T, b), gnomon_PART(T, c))

// Each name is as long as the type in parentheses, so that columns stay as they were.
#define _gfloat3(...) gnomon_JOIN(float, __VA_ARGS__, 0, 0).xyz
#define _gfloat4(...) gnomon_JOIN(float, __VA_ARGS__, 0, 0)
#define _gint3(...) gnomon_JOIN(int, __VA_ARGS__, 0, 0).xyz
#define _gint4(...) gnomon_JOIN(int, __VA_ARGS__, 0, 0)
#define _guint3(...) gnomon_JOIN(uint, __VA_ARGS__, 0, 0).xyz
#define _guint4(...) gnomon_JOIN(uint, __VA_ARGS__, 0, 0)

#define gnomon_fract(x, whole) (*(whole) = floor(x), fmin((x)-floor(x), 0x1.fffffep-1f))
#define gnomon_modf(x, whole) (*(whole) = trunc(x), (x)-trunc(x))
#define gnomon_sincos(x, cosine) (*(cosine) = cos(x), sin(x))
