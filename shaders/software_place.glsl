// Only for llvmpipe: render/software/cube_triangles.c has already moved the vertices into the world.

void place_in_world() {
    world_position = position;
    world_normal = normal;
    world_tangent = tangent;
    object_index = 0u;
}
