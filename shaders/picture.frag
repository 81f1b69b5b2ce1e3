#version 330 core

uniform sampler2D frame;
// The size of the corner of `frame` that holds the picture, in texels.
uniform vec2 corner;

in vec2 place;
out vec4 color;

void main() {
    // Staying half a texel inside the corner keeps the filter off whatever lies beyond it.
    vec2 texel = clamp(place * corner, vec2(0.5), corner - 0.5);
    color = vec4(texture(frame, texel / vec2(textureSize(frame, 0))).rgb, 1.0);
}
