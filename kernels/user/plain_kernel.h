// What a user's source finds defined besides OpenCL C. Names with the prefix gnomon_ are those of work_item.h.

// Some drivers have these as macros already.
#undef get_global_id
#undef get_global_size
#undef get_group_id
#undef get_num_groups
#undef get_global_offset
#undef get_work_dim
#define get_global_id gnomon_whole_global_id
#define get_global_size gnomon_whole_global_size
#define get_group_id gnomon_whole_group_id
#define get_num_groups gnomon_whole_num_groups
#define get_global_offset(axis) ((size_t)0)
#define get_work_dim() 2U

// NVIDIA's compiler refuses standard variadic macros, but takes those whose last parameter has a name.

// `vec_step` refuses all but scalars and vectors, and evaluates nothing.
#define WATCH(gnomon_rest...) ((void)vec_step((gnomon_rest)), (gnomon_rest))

// Millions of work-items must not print. The compiler still checks the format.
#define gnomon_silent_printf(gnomon_rest...) (0 ? printf(gnomon_rest) : 0)

#if IS_WATCHED

// A function that a macro defines is not handed the log. It sees this null pointer instead.
enum { gnomon_log };

#define gnomon_logged_printf(log, call, gnomon_rest...) \
    (gnomon_add_record(log, call, 0, 0) ? (printf(gnomon_PRINT_MARK), printf(gnomon_rest)) : 0)

#define gnomon_WATCH_FOR(Value, Element, type, count)                                                             \
    static Value __attribute__((overloadable)) gnomon_logged_WATCH(gnomon_ItemLog* log, uint call, Value value) { \
        float reals[gnomon_MAX_ELEMENTS];                                                                         \
        ulong integers[gnomon_MAX_ELEMENTS];                                                                      \
        for (uint i = 0; i < (count); ++i) {                                                                      \
            reals[i] = ((const Element*)&value)[i];                                                               \
            integers[i] = (type) == gnomon_ELEMENT_REAL ? 0 : (ulong)((const Element*)&value)[i];                 \
        }                                                                                                         \
        gnomon_log_elements(log, call, type, count, reals, integers);                                             \
        return value;                                                                                             \
    }

// clang-format off
#define gnomon_WATCH_FOR_ALL(Element, type)        \
    gnomon_WATCH_FOR(Element, Element, type, 1)    \
    gnomon_WATCH_FOR(Element##2, Element, type, 2) \
    gnomon_WATCH_FOR(Element##3, Element, type, 3) \
    gnomon_WATCH_FOR(Element##4, Element, type, 4) \
    gnomon_WATCH_FOR(Element##8, Element, type, 8) \
    gnomon_WATCH_FOR(Element##16, Element, type, 16)

gnomon_WATCH_FOR(bool, bool, gnomon_ELEMENT_BOOL, 1)
gnomon_WATCH_FOR_ALL(char, gnomon_ELEMENT_SIGNED)
gnomon_WATCH_FOR_ALL(short, gnomon_ELEMENT_SIGNED)
gnomon_WATCH_FOR_ALL(int, gnomon_ELEMENT_SIGNED)
gnomon_WATCH_FOR_ALL(long, gnomon_ELEMENT_SIGNED)
gnomon_WATCH_FOR_ALL(uchar, gnomon_ELEMENT_UNSIGNED)
gnomon_WATCH_FOR_ALL(ushort, gnomon_ELEMENT_UNSIGNED)
gnomon_WATCH_FOR_ALL(uint, gnomon_ELEMENT_UNSIGNED)
gnomon_WATCH_FOR_ALL(ulong, gnomon_ELEMENT_UNSIGNED)
gnomon_WATCH_FOR_ALL(float, gnomon_ELEMENT_REAL)
#ifdef cl_khr_fp64
gnomon_WATCH_FOR_ALL(double, gnomon_ELEMENT_REAL)
#endif
// clang-format on

#endif
