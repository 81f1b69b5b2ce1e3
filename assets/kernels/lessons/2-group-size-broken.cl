// A size that the work-group does not divide (broken)
//
// A launch is made of whole work-groups, so it is padded beyond the picture's right and bottom edges. Those work-items
// run too. Here the ones on the right write into the next row, and the ones at the bottom write past the image. A size
// that the work-group divides would hide that, so this kernel asks for 13x11, which divides few.
__attribute__((reqd_work_group_size(13, 11, 1))) kernel void sunset(global float4* image, uint2 size) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));

    const float2 at = (convert_float2(pixel) - 0.5f * convert_float2(size)) / size.y;
    const float sun = 1 - smoothstep(0.16f, 0.165f, length(at));
    const float ridge = 0.12f + 0.04f * sin(5 * at.x + 1) + 0.015f * sin(13 * at.x);
    const float3 sky = mix((float3)(0.04f, 0.03f, 0.2f), (float3)(1, 0.3f, 0.08f), smoothstep(-0.6f, 0.2f, at.y));
    float3 color = mix(sky, (float3)(1, 0.85f, 0.45f), sun);
    color = mix(color, (float3)(0.03f, 0.015f, 0.06f), smoothstep(ridge, ridge + 0.003f, at.y));
    // A faint chequer shows the work-groups.
    if ((get_group_id(0) + get_group_id(1)) % 2 == 0) color *= 0.9f;
    image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
