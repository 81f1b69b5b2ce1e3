#version 330 core

uniform sampler2D frame;
// Takes the place of `frame` with `from_rows`.
uniform samplerBuffer rows;
uniform bool from_rows;
// The size of the corner of `frame` that holds the picture, in texels.
uniform vec2 corner;

in vec2 place;
out vec4 color;

// A buffer texture has no filter of its own.
vec3 between_rows(vec2 texel) {
    ivec2 low = ivec2(texel - 0.5);
    ivec2 high = min(low + 1, ivec2(corner) - 1);
    vec2 weight = texel - 0.5 - vec2(low);
    int top = low.y * int(corner.x);
    int bottom = high.y * int(corner.x);
    return mix(mix(texelFetch(rows, top + low.x), texelFetch(rows, top + high.x), weight.x),
               mix(texelFetch(rows, bottom + low.x), texelFetch(rows, bottom + high.x), weight.x), weight.y).rgb;
}

void main() {
    // Staying half a texel inside the corner keeps the filter off whatever lies beyond it.
    vec2 texel = clamp(place * corner, vec2(0.5), corner - 0.5);
    color = vec4(from_rows ? between_rows(texel) : textureLod(frame, texel / vec2(textureSize(frame, 0)), 0.0).rgb, 1.0);
}
