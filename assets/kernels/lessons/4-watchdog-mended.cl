// A loop that outlasts the watchdog (mended)
//
// Cap every loop at a number of trips that the slowest work-item can afford. If the result needs more work than that,
// take the argument `sample` and do a part of it in each.
kernel void mandelbrot(global float4* image, uint2 size) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) return;
    const float2 at = (convert_float2(pixel) + 0.5f - 0.5f * convert_float2(size)) / size.y;
    const float2 c = 2.5f * at - (float2)(0.6f, 0);

    const int max_trips = 200;
    int trips = 0;
    float2 z = 0;
    while (trips < max_trips && dot(z, z) < 256) {
        z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        ++trips;
    }
    float3 color = 0;
    if (trips < max_trips) {
        const float escape = trips + 4 - log2(log2(dot(z, z)));
        const float3 wave = 0.5f + 0.5f * cos(3 + 0.15f * escape + (float3)(0, 0.6f, 1));
        color = wave * wave;
    }
    image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
