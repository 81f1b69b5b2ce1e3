// What every user's kernel needs, with or without the scene. Its names get the prefix gnomon_ before the user's source
// sees them.
#include "kernels/common/launch.h"
#include "kernels/user/watch_types.h"

// A user's kernel may return early, so its work-groups count themselves as they start. If a watchdog stops one that has
// started, its pixels show as unwritten.
#define COUNT_START \
    if (index_in_group() == 0 && INPUT_IS_COMPLETE) atomic_inc(&counters[launch.counter].groups)

#define IMAGE_PARAMETERS uint image_length

// An illegal access on a GPU can take the display's GL context down with it. So there, the kernel's own subscripts of
// the image are tested. One that fails is counted in the launch's tally, which makes the launcher throw.
INLINE uint within_image(ulong index, uint length, global uint* tally) {
    if (index < length) return index;
    atomic_inc(tally);
    return 0;
}
#define WITHIN_IMAGE(index) within_image(index, image_length, &counters[launch.counter].tally)

// The picture is cut into several launches by a global offset, and these make them look like one. The offset along z,
// which every function can read, holds the last work-group's id in the whole picture: 16 bits for x, and 16 for y.
INLINE size_t whole_num_groups(uint axis) {
    return axis < 2 ? ((uint)get_global_offset(2) >> 16 * axis & 0xffff) + 1 : 1;
}

INLINE size_t whole_global_size(uint axis) {
    return whole_num_groups(axis) * get_local_size(axis);
}

INLINE size_t whole_global_id(uint axis) {
    return axis < 2 ? get_global_id(axis) : 0;
}

INLINE size_t whole_group_id(uint axis) {
    return axis < 2 ? (uint)get_global_offset(axis) / (uint)get_local_size(axis) + get_group_id(axis) : 0;
}

INLINE uint2 own_pixel(void) {
    return (uint2)(get_global_id(0), get_global_id(1));
}

#if IS_WATCHED

typedef struct {
    global WatchRecord* records;  // null but for the pinned work-item
    uint capacity;
    global float4* mapped;  // the work-item's own pixel of the map, or null
    uint shown;
    uint component;
} ItemLog;

#define WATCH_PARAMETERS WatchQuery watch_query, global WatchRecord *watch_records, global float4 *watch_map

INLINE ItemLog log_of_item(WATCH_PARAMETERS) {
    const uint2 pixel = own_pixel();
    ItemLog log = {0, watch_query.capacity, 0, watch_query.shown, watch_query.component};
    if (pixel.x == watch_query.pinned.x && pixel.y == watch_query.pinned.y) log.records = watch_records;
    if (watch_query.shown != NOT_ASKED && pixel.x < watch_query.picture.x && pixel.y < watch_query.picture.y)
        log.mapped = watch_map + pixel.y * watch_query.picture.x + pixel.x;
    return log;
}

#define OPEN_LOG(name)                                                           \
    ItemLog gnomon_own_log = log_of_item(watch_query, watch_records, watch_map); \
    ItemLog* const name __attribute__((unused)) = &gnomon_own_log

// Returns null unless this is the pinned work-item, and its log has room.
INLINE global WatchRecord* add_record(ItemLog* log, uint call, uint type, uint count) {
    if (!log || !log->records || ++log->records->count >= log->capacity) return 0;
    global WatchRecord* record = log->records + log->records->count;
    record->call = call;
    record->type = type;
    record->count = count;
    return record;
}

// A map's pixel gets three values, and in w how many of them count.
INLINE void log_elements(ItemLog* log, uint call, uint type, uint count, const float* reals, const ulong* integers) {
    global WatchRecord* record = add_record(log, call, type, count);
    for (uint i = 0; record && i < count; ++i)
        record->elements[i] =
            type == ELEMENT_REAL ? (uint2)(as_uint(reals[i]), 0) : (uint2)(integers[i], integers[i] >> 32);
    if (!log || !log->mapped || call != log->shown) return;
    const uint first = log->component < count ? log->component : 0;
    const uint used = log->component < count ? 1 : min(count, 3U);
    *log->mapped = (float4)(reals[first], used > 1 ? reals[1] : 0, used > 2 ? reals[2] : 0, used | count << 2);
}

#endif
