// The application's own shader, which turns the model's shares into percentages.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 4) in;
layout(buffer_reference) buffer Floats { float at[]; };
layout(push_constant) uniform Operands { Floats shares, percentages; };

void main() {
  uint index = gl_LocalInvocationIndex;
  percentages.at[index] = round(100 * shares.at[index]);
}
