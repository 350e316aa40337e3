import type { Rect } from '../../index.js';

// Each instance is everything within r of the segment from a to b: a ball when they are one point, or else a piece of
// an outline. Its quad lies along the segment and is a pixel larger all round, for the soft edge. The shaders ship as
// they are written, hence the short names: `view` is the size in CSS pixels and then the screen pixels in each,
// `origin` the point of the world at the top left, p the position along and across the segment, and s half its length and the radius, both in screen pixels.
const STROKE_VERTEX = `#version 300 es
layout(location=0) in vec2 a;
layout(location=1) in vec2 b;
layout(location=2) in float r;
layout(location=3) in vec4 color;
uniform vec3 view;
uniform vec2 origin;
out vec2 p, s;
out vec4 c;
void main() {
  float l = distance(a, b);
  vec2 u = l > 0. ? (b - a) / l : vec2(1, 0);
  s = vec2(l / 2., r) * view.z;
  p = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2. - 1.) * (vec2(s.x, 0) + s.y + 1.);
  c = vec4(color.rgb, 1) * color.a;
  vec2 at = (a + b) / 2. - origin + mat2(u, -u.y, u.x) * p / view.z;
  gl_Position = vec4((at / view.xy - .5) * vec2(2, -2), 0, 1);
}`;

const STROKE_FRAGMENT = `#version 300 es
precision highp float;
in vec2 p, s;
in vec4 c;
out vec4 pixel;
void main() {
  pixel = c * clamp(s.y + .5 - length(vec2(max(abs(p.x) - s.x, 0.), p.y)), 0., min(1., 2. * s.y));
}`;

// Each instance is a picture: its x, y, angle and scale. `box` is the rectangle that it covers at scale 1, unturned.
const SPRITE_VERTEX = `#version 300 es
layout(location=0) in vec4 pose;
uniform vec3 view;
uniform vec2 origin;
uniform vec4 box;
out vec2 p;
void main() {
  p = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 u = vec2(cos(pose.z), sin(pose.z)) * pose.w;
  vec2 at = pose.xy - origin + mat2(u, -u.y, u.x) * (box.xy + p * box.zw);
  gl_Position = vec4((at / view.xy - .5) * vec2(2, -2), 0, 1);
}`;

const SPRITE_FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 p;
out vec4 pixel;
void main() {
  pixel = texture(image, p, -.5);
}`;

function createProgram(gl: WebGL2RenderingContext, sources: string[], attributes: number) {
  const program = gl.createProgram();
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((type, index) => {
    const shader = gl.createShader(type);
    // The context can be lost at any moment.
    if (!shader) return;
    gl.shaderSource(shader, sources[index]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  });
  gl.linkProgram(program);
  const [view, origin, box] = ['view', 'origin', 'box'].map((name) => gl.getUniformLocation(program, name));
  const vertices = gl.createVertexArray();
  gl.bindVertexArray(vertices);
  for (let attribute = 0; attribute < attributes; attribute++) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribDivisor(attribute, 1);
  }
  return {
    box,
    use({ x, y, width, height }: Rect): void {
      gl.useProgram(program);
      gl.bindVertexArray(vertices);
      gl.uniform3f(view, width, height, gl.drawingBufferWidth / width);
      gl.uniform2f(origin, x, y);
    },
    free(): void {
      gl.useProgram(null);
      gl.deleteProgram(program);
      gl.deleteVertexArray(vertices);
    },
  };
}

export type Program = ReturnType<typeof createProgram>;

export const createStrokeProgram = (gl: WebGL2RenderingContext): Program =>
  createProgram(gl, [STROKE_VERTEX, STROKE_FRAGMENT], 4);
export const createSpriteProgram = (gl: WebGL2RenderingContext): Program =>
  createProgram(gl, [SPRITE_VERTEX, SPRITE_FRAGMENT], 1);
