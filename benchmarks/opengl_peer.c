// Draws three of the benchmark scenes in plain OpenGL, for litlab's engines to be timed against.
//
//     cc -O2 opengl_peer.c -o opengl_peer -lEGL -lOpenGL -lm
//     ./opengl_peer one-light|five-lights|million-triangles FRAMES [PICTURE.ppm]
//
// It is a forward renderer with a pass for each light and a call for each object, and culls no light. Coordinates are
// Unity's, so the numbers here are those of the scene files.

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { WIDTH = 1920, HEIGHT = 1080 };

static void fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

// Scenes

typedef struct {
    float x, y, z;
} Vector;

typedef enum { DIRECTIONAL, POINT, SPOT, LIGHT_KINDS } LightKind;

typedef struct {
    LightKind kind;
    Vector position; // For a directional light, the way towards it. Spots point down, with a cone of 90 degrees.
    Vector color;
} Light;

typedef struct {
    GLuint vertex_array;
    GLsizei indices;
} Mesh;

// Objects with one mesh and one material.
typedef struct {
    Mesh mesh;
    Vector albedo;
    float scale;
    const Vector *positions;
    int count;
} Group;

typedef struct {
    int light_count; // It has the first so many of LIGHTS.
    int group_count;
    Group groups[2];
} Scene;

static const Vector CAMERA = {0, 3, -3}; // It looks at the origin.
static const float FIELD_OF_VIEW = M_PI / 3, NEAR = 0.3f, FAR = 100;
static const float LIGHT_RANGE = 10;

static const Light LIGHTS[] = {
    {DIRECTIONAL, {0.48f, 0.8f, -0.36f}, {0.6f, 0.6f, 0.55f}},
    {POINT, {-2, 1, -1}, {0.8f, 0.1f, 0.1f}},
    {SPOT, {2, 2.5f, -1}, {0.1f, 0.8f, 0.1f}},
    {POINT, {2.5f, 1, 2}, {0.1f, 0.2f, 0.9f}},
    {SPOT, {-2.5f, 2.5f, 1.5f}, {0.7f, 0.6f, 0.1f}},
};

static const Vector CLAY = {0.8f, 0.5f, 0.4f}, GREY = {0.6f, 0.6f, 0.6f};

typedef struct {
    Vector position, normal;
} Vertex;

static Mesh upload_mesh(const Vertex *vertices, size_t vertex_count, const GLushort *indices, size_t index_count) {
    Mesh mesh = {.indices = index_count};
    GLuint buffers[2];
    glGenVertexArrays(1, &mesh.vertex_array);
    glBindVertexArray(mesh.vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, vertex_count * sizeof *vertices, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, index_count * sizeof *indices, indices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, position));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, normal));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return mesh;
}

// It has the diameter and the 768 triangles of Unity's.
static Mesh sphere_mesh(void) {
    enum { RINGS = 16, SEGMENTS = 24, ROW = SEGMENTS + 1 };
    Vertex vertices[(RINGS + 1) * ROW];
    for (int ring = 0; ring <= RINGS; ring++) {
        for (int segment = 0; segment <= SEGMENTS; segment++) {
            float down = M_PI * ring / RINGS, around = 2 * M_PI * segment / SEGMENTS;
            Vector normal = {sinf(down) * cosf(around), cosf(down), -sinf(down) * sinf(around)};
            vertices[ring * ROW + segment] = (Vertex){{normal.x / 2, normal.y / 2, normal.z / 2}, normal};
        }
    }
    GLushort indices[RINGS * SEGMENTS * 6];
    for (int cell = 0; cell < RINGS * SEGMENTS; cell++) {
        GLushort top = cell / SEGMENTS * ROW + cell % SEGMENTS, bottom = top + ROW;
        GLushort corners[6] = {top, top + 1, bottom, top + 1, bottom + 1, bottom};
        memcpy(&indices[6 * cell], corners, sizeof corners);
    }
    return upload_mesh(vertices, COUNT(vertices), indices, COUNT(indices));
}

static Mesh floor_mesh(void) {
    const Vector up = {0, 1, 0};
    const Vertex vertices[] = {{{-18, 0, 8.5f}, up}, {{-18, 0, -8.5f}, up}, {{18, 0, -8.5f}, up}, {{18, 0, 8.5f}, up}};
    const GLushort indices[] = {0, 1, 2, 0, 2, 3};
    return upload_mesh(vertices, COUNT(vertices), indices, COUNT(indices));
}

static Scene ball_on_floor(int light_count) {
    static const Vector ball = {0, 0, 0}, ground = {0, -1.18f, 5.5f};
    return (Scene){light_count, 2, {{sphere_mesh(), CLAY, 2.36f, &ball, 1}, {floor_mesh(), GREY, 1, &ground, 1}}};
}

// The nearest row comes first.
static Scene slope_of_beads(void) {
    enum { ROWS = 27, COLUMNS = 48 };
    const float spacing = 0.165f;
    static Vector beads[ROWS * COLUMNS];
    for (int bead = 0; bead < ROWS * COLUMNS; bead++) {
        float across = (bead % COLUMNS - (COLUMNS - 1) / 2.0f) * spacing, back = bead / COLUMNS * spacing;
        beads[bead] = (Vector){across, 0.35f * back - 0.6f, back - 1.4f};
    }
    return (Scene){3, 1, {{sphere_mesh(), CLAY, 0.14f, beads, COUNT(beads)}}};
}

static Scene scene_named(const char *name) {
    if (!strcmp(name, "one-light")) return ball_on_floor(1);
    if (!strcmp(name, "five-lights")) return ball_on_floor(5);
    if (strcmp(name, "million-triangles")) fail("the scenes are one-light, five-lights and million-triangles");
    return slope_of_beads();
}

// Shaders: the formulas of scenes/blinn-phong.shader and of Unity's light attenuation

static const char VERTEX_STAGE[] =
    "#version 330\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "uniform mat4 object_to_world, world_to_clip;\n"
    "out vec3 world_position, world_normal;\n"
    "void main() {\n"
    "    vec4 world = object_to_world * vec4(position, 1);\n"
    "    world_position = world.xyz;\n"
    "    world_normal = normalize(mat3(object_to_world) * normal);\n"
    "    gl_Position = world_to_clip * world;\n"
    "}\n";

static const char FRAGMENT_COMMON[] =
    "#version 330\n"
    "in vec3 world_position, world_normal;\n"
    "out vec4 color;\n"
    "uniform vec3 camera, ambient, light_position, light_color, albedo, specular;\n"
    "uniform float gloss;\n"
    "uniform mat4 world_to_light;\n"
    "uniform sampler2D falloff, cookie;\n"
    "vec3 blinn_phong(vec3 to_light) {\n"
    "    vec3 normal = normalize(world_normal);\n"
    "    vec3 halfway = normalize(to_light + normalize(camera - world_position));\n"
    "    float diffuse = max(dot(normal, to_light), 0.0);\n"
    "    float highlight = pow(max(dot(normal, halfway), 0.0), gloss);\n"
    "    return light_color * (albedo * diffuse + specular * highlight);\n"
    "}\n";

static const char *const FRAGMENT_MAIN[LIGHT_KINDS] = {
    [DIRECTIONAL] =
        "void main() {\n"
        "    color = vec4(blinn_phong(light_position) + ambient * albedo, 1);\n"
        "}\n",
    [POINT] =
        "void main() {\n"
        "    vec3 local = (world_to_light * vec4(world_position, 1)).xyz;\n"
        "    float attenuation = texture(falloff, vec2(dot(local, local))).r;\n"
        "    color = vec4(blinn_phong(normalize(light_position - world_position)) * attenuation, 0);\n"
        "}\n",
    [SPOT] =
        "void main() {\n"
        "    vec4 local = world_to_light * vec4(world_position, 1);\n"
        "    float cone = float(local.z > 0.0) * texture(cookie, local.xy / local.w + 0.5).r;\n"
        "    float attenuation = cone * texture(falloff, vec2(dot(local.xyz, local.xyz))).r;\n"
        "    color = vec4(blinn_phong(normalize(light_position - world_position)) * attenuation, 0);\n"
        "}\n",
};

enum { FALLOFF_UNIT, COOKIE_UNIT };

static void attach_stage(GLuint program, GLenum stage, const char *const *texts, int count) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint link_program(LightKind kind) {
    GLuint program = glCreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, (const char *[]){VERTEX_STAGE}, 1);
    attach_stage(program, GL_FRAGMENT_SHADER, (const char *[]){FRAGMENT_COMMON, FRAGMENT_MAIN[kind]}, 2);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[4096];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail(log);
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "falloff"), FALLOFF_UNIT);
    glUniform1i(glGetUniformLocation(program, "cookie"), COOKIE_UNIT);
    return program;
}

static void upload_texture(int unit, int width, int height, const GLubyte *texels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static GLubyte to_byte(float share) {
    return 255 * fminf(fmaxf(share, 0), 1);
}

// By the square of the distance as a share of the range. It fades out over the last fifth of the range.
static void upload_falloff(void) {
    GLubyte texels[1024];
    for (size_t at = 0; at < COUNT(texels); at++) {
        float squared = at / (COUNT(texels) - 1.0f);
        texels[at] = to_byte(fminf((1 - squared) / 0.36f, 1) / (1 + 25 * squared));
    }
    upload_texture(FALLOFF_UNIT, COUNT(texels), 1, texels);
}

// A disc with a soft edge.
static void upload_cookie(void) {
    enum { SIDE = 128 };
    GLubyte texels[SIDE * SIDE];
    for (int at = 0; at < SIDE * SIDE; at++) {
        float radius = hypotf(at % SIDE - 63.5f, at / SIDE - 63.5f) / 63;
        texels[at] = to_byte(4 * (1 - radius));
    }
    upload_texture(COOKIE_UNIT, SIDE, SIDE, texels);
}

// Drawing

static void set_vector(GLuint program, const char *name, Vector value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

static void set_matrix(GLint location, const float rows[4][4]) {
    glUniformMatrix4fv(location, 1, GL_TRUE, rows[0]);
}

static void set_camera(GLuint program) {
    float distance = hypotf(CAMERA.y, CAMERA.z), sine = CAMERA.y / distance, cosine = -CAMERA.z / distance;
    float zoom = 1 / tanf(FIELD_OF_VIEW / 2);
    float depth_scale = (FAR + NEAR) / (FAR - NEAR), depth_offset = -2 * FAR * NEAR / (FAR - NEAR);
    const float world_to_clip[4][4] = {
        {zoom * HEIGHT / WIDTH, 0, 0, 0},
        {0, zoom * cosine, zoom * sine, 0},
        {0, -depth_scale * sine, depth_scale * cosine, depth_scale * distance + depth_offset},
        {0, -sine, cosine, distance},
    };
    set_matrix(glGetUniformLocation(program, "world_to_clip"), world_to_clip);
    set_vector(program, "camera", CAMERA);
}

static void set_light(GLuint program, const Light *light) {
    Vector at = light->position;
    float scale = 1 / LIGHT_RANGE;
    const float world_to_light[4][4] = {
        {scale, 0, 0, -at.x * scale},
        {0, 0, scale, -at.z * scale},
        {0, -scale, 0, at.y * scale},
        {0, -2 * scale, 0, 2 * at.y * scale},
    };
    set_matrix(glGetUniformLocation(program, "world_to_light"), world_to_light);
    set_vector(program, "light_position", at);
    set_vector(program, "light_color", light->color);
    set_vector(program, "ambient", (Vector){0.1f, 0.1f, 0.12f});
}

static void draw_group(GLuint program, const Group *group) {
    set_vector(program, "albedo", group->albedo);
    set_vector(program, "specular", (Vector){0.5f, 0.5f, 0.5f});
    glUniform1f(glGetUniformLocation(program, "gloss"), 48);
    glBindVertexArray(group->mesh.vertex_array);
    GLint location = glGetUniformLocation(program, "object_to_world");
    for (int object = 0; object < group->count; object++) {
        Vector at = group->positions[object];
        float scale = group->scale;
        const float transform[4][4] = {{scale, 0, 0, at.x}, {0, scale, 0, at.y}, {0, 0, scale, at.z}, {0, 0, 0, 1}};
        set_matrix(location, transform);
        glDrawElements(GL_TRIANGLES, group->mesh.indices, GL_UNSIGNED_SHORT, NULL);
    }
}

// Returns when the pixels are finished.
static void draw_frame(const Scene *scene, const GLuint programs[LIGHT_KINDS]) {
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int light = 0; light < scene->light_count; light++) {
        // The first light lays the surfaces down, and the others add to them.
        if (light == 1) {
            glDepthMask(GL_FALSE);
            glEnable(GL_BLEND);
        }
        GLuint program = programs[LIGHTS[light].kind];
        glUseProgram(program);
        set_camera(program);
        set_light(program, &LIGHTS[light]);
        for (int group = 0; group < scene->group_count; group++) draw_group(program, &scene->groups[group]);
    }
    glFinish();
}

// The program

static void open_context(void) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) fail("no EGL driver has OpenGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        fail("the driver has no OpenGL 3.3");
    }
}

static void attach_buffer(GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void prepare_target(void) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClearColor(0, 0, 0.25f, 1);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE);
}

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static int by_size(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_frame_ms(const Scene *scene, const GLuint programs[LIGHT_KINDS], int frames) {
    double *times = calloc(frames, sizeof *times);
    if (!times) fail("too many frames");
    // Drivers compile shaders on their first use, and some once more on the next.
    draw_frame(scene, programs);
    draw_frame(scene, programs);
    for (int frame = 0; frame < frames; frame++) {
        double start = now_ms();
        draw_frame(scene, programs);
        times[frame] = now_ms() - start;
    }
    qsort(times, frames, sizeof *times, by_size);
    double median = times[frames / 2];
    free(times);
    return median;
}

static void write_picture(const char *path) {
    static GLubyte rows[HEIGHT][WIDTH * 3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = fopen(path, "wb");
    if (!file) fail("cannot write the picture");
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int row = HEIGHT - 1; row >= 0; row--) fwrite(rows[row], sizeof rows[row], 1, file);
    if (fclose(file)) fail("cannot write the picture");
}

int main(int count, char **arguments) {
    int frames = count == 3 || count == 4 ? atoi(arguments[2]) : 0;
    if (frames < 1) fail("usage: opengl_peer SCENE FRAMES [PICTURE.ppm]");

    open_context();
    prepare_target();
    upload_falloff();
    upload_cookie();
    Scene scene = scene_named(arguments[1]);
    GLuint programs[LIGHT_KINDS];
    for (LightKind kind = 0; kind < LIGHT_KINDS; kind++) programs[kind] = link_program(kind);

    double median = median_frame_ms(&scene, programs, frames);
    if (glGetError() != GL_NO_ERROR) fail("OpenGL refused a call");
    if (count == 4) write_picture(arguments[3]);
    const GLubyte *device = glGetString(GL_RENDERER), *version = glGetString(GL_VERSION);
    printf("{\"median_ms\": %.4f, \"device\": \"%s (OpenGL %s)\"}\n", median, device, version);
}
