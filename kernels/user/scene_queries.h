// The functions of gnomon.h. Names with the prefix gnomon_ are those of world.h and of the files that it includes.

gnomon_INLINE Ray gnomon_public_ray(gnomon_Ray ray) {
    const Ray result = {ray.origin, ray.direction, ray.t_min, ray.t_max};
    return result;
}

gnomon_INLINE gnomon_Ray gnomon_own_ray(Ray ray) {
    const gnomon_Ray result = {ray.origin, ray.direction, fmax(ray.start, 0.0f), ray.end};
    return result;
}

gnomon_INLINE Ray camera_ray(Scene scene, uint2 pixel) {
    return gnomon_public_ray(gnomon_primary_ray(scene->gnomon_frame, pixel));
}

gnomon_INLINE Ray leave_surface(Surface surface, float3 direction, float length) {
    const Ray ray = {gnomon_origin_off(&surface.gnomon_own, direction), direction, 0, length};
    return ray;
}

gnomon_INLINE Hit closest_hit(Scene scene, Ray ray) {
    const gnomon_Ray own = gnomon_own_ray(ray);
    const gnomon_Hit hit = gnomon_traverse_world(scene, own, gnomon_PART_STOPS_VIEW, false);
    const Hit result = {hit.primitive >= 0, hit.t, {own, hit}};
    return result;
}

gnomon_INLINE bool is_occluded(Scene scene, Ray ray) {
    return gnomon_traverse_world(scene, gnomon_own_ray(ray), gnomon_PART_STOPS_LIGHT, true).primitive >= 0;
}

gnomon_INLINE float3 transmittance(Scene scene, Ray ray) {
    return gnomon_trace_through_glass(scene, gnomon_own_ray(ray), false).transmittance;
}

gnomon_INLINE Surface surface_at(Scene scene, Hit found) {
    Surface result = {0};
    if (!found.found) return result;
    const gnomon_Scene* geometry = scene->gnomon_scene;
    const gnomon_Frame* frame = scene->gnomon_frame;
    const gnomon_Ray ray = found.gnomon_own.ray;
    const gnomon_Hit hit = found.gnomon_own.hit;
    const gnomon_Surface surface = gnomon_surface_or_ground_at(geometry, frame, ray, hit);
    const float footprint = gnomon_footprint_of(frame, ray, hit, &surface);
    const gnomon_MaterialParams material =
        gnomon_material_params_at(geometry, &frame->environment, &surface, hit.primitive, footprint);
    result.position = surface.position;
    result.normal = material.normal;
    result.geometric_normal = surface.normal;
    result.is_back = surface.is_back;
    result.uv = gnomon_uv_of(scene, &surface, hit.primitive);
    result.object = gnomon_object_of(geometry, hit);
    result.color = material.color;
    result.emission = material.emission;
    result.metallic = material.metallic;
    result.roughness = material.roughness;
    result.transmission =
        gnomon_layers_at(geometry, &surface, hit.primitive, footprint, (gnomon_Media)(0)).transmission;
    result.ior = material.ior;
    result.alpha = hit.primitive == gnomon_GROUND ? 1 : gnomon_coverage_at(geometry, &surface, hit.primitive);
    result.gnomon_own = surface;
    return result;
}

gnomon_INLINE uint light_count(Scene scene) {
    return scene->gnomon_frame->light_count;
}

gnomon_INLINE Light sample_light(Scene scene, uint index, Surface surface) {
    Light result = {0};
    if (index >= light_count(scene)) return result;
    const gnomon_LightSample light = gnomon_light_for_pixel(scene->gnomon_frame, scene->gnomon_lights, index,
                                                            gnomon_own_pixel(), &surface.gnomon_own);
    result.direction = light.direction;
    result.ray = gnomon_public_ray(gnomon_shadow_ray(&surface.gnomon_own, light));
    if (gnomon_verdict_without_ray(&surface.gnomon_own, light) == gnomon_VERDICT_LIT) {
        result.irradiance = light.irradiance;
    } else {
        result.ray.end = 0;
    }
    return result;
}

gnomon_INLINE float3 environment(Scene scene, float3 direction) {
    return gnomon_diffuse_environment(&scene->gnomon_frame->environment, scene->gnomon_map, direction);
}

gnomon_INLINE float scene_size(Scene scene) {
    return scene->gnomon_diagonal;
}

gnomon_INLINE float2 random2(uint2 pixel, uint sample, uint dimension) {
    return gnomon_sample_2d(pixel, sample, gnomon_DIMENSION_USER + dimension);
}

gnomon_INLINE float3 cosine_direction(float3 normal, float2 random) {
    return gnomon_from_local_frame(normal, gnomon_sample_cosine_hemisphere(random));
}

#if IS_WATCHED

gnomon_INLINE void gnomon_log_ray(gnomon_ItemLog* log, uint call, Ray ray, float distance, float3 through) {
    const float values[gnomon_RAY_VALUES] = {ray.origin.x,    ray.origin.y,    ray.origin.z, ray.direction.x,
                                             ray.direction.y, ray.direction.z, ray.start,    ray.end,
                                             distance,        through.x,       through.y,    through.z};
    global gnomon_WatchRecord* record = gnomon_add_record(log, call, gnomon_ELEMENT_REAL, gnomon_RAY_VALUES);
    for (uint i = 0; record && i < gnomon_RAY_VALUES; ++i) record->elements[i] = (uint2)(as_uint(values[i]), 0);
}

gnomon_INLINE Hit gnomon_logged_closest_hit(gnomon_ItemLog* log, uint call, Scene scene, Ray ray) {
    const Hit hit = closest_hit(scene, ray);
    gnomon_log_ray(log, call, ray, hit.distance, (float3)(hit.found ? 0 : 1));
    return hit;
}

// A logged shadow ray looks for its closest blocker, which the probe draws.
gnomon_INLINE bool gnomon_logged_is_occluded(gnomon_ItemLog* log, uint call, Scene scene, Ray ray) {
    const gnomon_Hit hit = gnomon_traverse_world(scene, gnomon_own_ray(ray), gnomon_PART_STOPS_LIGHT, false);
    gnomon_log_ray(log, call, ray, hit.t, (float3)(hit.primitive >= 0 ? 0 : 1));
    return hit.primitive >= 0;
}

gnomon_INLINE float3 gnomon_logged_transmittance(gnomon_ItemLog* log, uint call, Scene scene, Ray ray) {
    const gnomon_TransmittanceResult result = gnomon_trace_through_glass(scene, gnomon_own_ray(ray), true);
    gnomon_log_ray(log, call, ray, result.blocker.t, result.transmittance);
    return result.transmittance;
}

#endif
