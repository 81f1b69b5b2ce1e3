// What `gnomon check` puts before a source that it has instrumented. Notes are printed, because `printf` is all that
// any function can write to. The host defines gnomon_IS_NOTED, gnomon_MAX_TRIPS and gnomon_MIRRORS first.
#ifndef gnomon_print

// Under another name it is not silenced, as a user's own calls are.
#define gnomon_print printf

static void gnomon_note(uint source, uint token, long value, long count) {
    const uint x = get_global_id(0);
    const uint y = get_global_id(1);
    if (gnomon_IS_NOTED) gnomon_print("gnomon-note %u %u %u %u %ld %ld\n", source, token, x, y, value, count);
}

// A count of 0 is not known.
static long gnomon_checked_index(uint source, uint token, long index, long count) {
    if (count == 0 || (index >= 0 && index < count)) return index;
    gnomon_note(source, token, index, count);
    return 0;
}

// What is no larger than a pointer may be one.
#define gnomon_LENGTH(array) (sizeof(array) > 8 ? sizeof(array) / sizeof((array)[0]) : 0)

static bool gnomon_loops_on(uint source, uint token, uint trips) {
    if (trips > gnomon_MAX_TRIPS) gnomon_note(source, token, gnomon_MAX_TRIPS, 0);
    return trips <= gnomon_MAX_TRIPS;
}

// The note's value is 1 for NaN, and 0 for an infinity.
static void gnomon_note_floats(uint source, uint token, float4 values) {
    if (!all(isfinite(values))) gnomon_note(source, token, any(isnan(values)), 0);
}

// A value of any other type gives zeros. NVIDIA's compiler has no _Generic.
// clang-format off
#define gnomon_IF_TYPE(Type, value) \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__((void)0, (value)), Type), (value), (Type)(0))
#define gnomon_NOTE_VALUE(source, token, value)                                                           \
    gnomon_note_floats(source, token, gnomon_IF_TYPE(float4, value) + gnomon_IF_TYPE(float3, value).xyzz + \
                                      gnomon_IF_TYPE(float2, value).xyxy + gnomon_IF_TYPE(float, value))
// clang-format on

static int gnomon_notes_zero(uint source, uint token, bool is_zero) {
    if (is_zero) gnomon_note(source, token, 0, 0);
    return is_zero;
}

// The class of integer types is 1. Adding 0 promotes the narrow ones to it.
#define gnomon_IS_INTEGER(value) (vec_step(value) == 1 && __builtin_classify_type((value) + 0) == 1)
#define gnomon_OR_ONE(source, token, integer) ((integer) + gnomon_notes_zero(source, token, (integer) == 0))
#define gnomon_DIVISOR(source, token, value)                                                                         \
    __builtin_choose_expr(gnomon_IS_INTEGER(value),                                                                  \
                          gnomon_OR_ONE(source, token, __builtin_choose_expr(gnomon_IS_INTEGER(value), (value), 1)), \
                          (value))

#if gnomon_MIRRORS

// Each work-item takes the place of the opposite one in its group, which reverses their order and nothing else.
static size_t gnomon_mirrored_local_id(uint axis) {
    return get_local_size(axis) - 1 - get_local_id(axis);
}

static size_t gnomon_mirrored_global_id(uint axis) {
    return get_global_id(axis) - get_local_id(axis) + gnomon_mirrored_local_id(axis);
}

#undef get_local_id
#undef get_global_id
#define get_local_id gnomon_mirrored_local_id
#define get_global_id gnomon_mirrored_global_id

#endif
#endif
