// A terrain of up to eight tiled layers under two splat maps, for Godot 3 with GLES3. It lifts a
// PlaneMesh by the heights. `mipwalk bake MAP.json --to FOLDER` writes it, with a scene that sets it up.
shader_type spatial;

uniform vec2 size;
uniform vec4 tint : hint_color = vec4(1.0);
uniform float bump_strength = 1.0;
uniform sampler2D heights; // in metres; its corner texels lie on the terrain's corners
uniform sampler2D normals; // likewise
uniform sampler2D splat0;
uniform sampler2D splat1;

// A layer's x is its tile's size in metres, or 0 for no layer; y is 1 to detile it, and z is 1 for
// triplanar. Its w says what its relief is: 1 a normal map, 2 a height map, 3 normals with the height in alpha.
uniform vec4 layer0;
uniform sampler2D color0 : hint_albedo;
uniform sampler2D relief0;
uniform vec4 layer1;
uniform sampler2D color1 : hint_albedo;
uniform sampler2D relief1;
uniform vec4 layer2;
uniform sampler2D color2 : hint_albedo;
uniform sampler2D relief2;
uniform vec4 layer3;
uniform sampler2D color3 : hint_albedo;
uniform sampler2D relief3;
uniform vec4 layer4;
uniform sampler2D color4 : hint_albedo;
uniform sampler2D relief4;
uniform vec4 layer5;
uniform sampler2D color5 : hint_albedo;
uniform sampler2D relief5;
uniform vec4 layer6;
uniform sampler2D color6 : hint_albedo;
uniform sampler2D relief6;
uniform vec4 layer7;
uniform sampler2D color7 : hint_albedo;
uniform sampler2D relief7;

varying vec3 metres; // from the corner at (-X, -Z), and down from a height of 0

vec2 corner_uv(vec2 uv, ivec2 texels) {
	return (uv * vec2(texels - ivec2(1)) + 0.5) / vec2(texels);
}

vec3 ground_normal(vec2 uv) {
	vec3 stored = textureLod(normals, corner_uv(uv, textureSize(normals, 0)), 0.0).xyz * 2.0 - 1.0;
	return normalize(vec3(stored.x, stored.z, -stored.y));
}

void vertex() {
	vec2 uv = VERTEX.xz / size + 0.5;
	VERTEX.y = textureLod(heights, corner_uv(uv, textureSize(heights, 0)), 0.0).r;
	NORMAL = ground_normal(uv);
	metres = vec3(uv.x * size.x, -VERTEX.y, uv.y * size.y);
}

// The same shift as mipwalk gives that cell, so the two show the same stones.
vec2 cell_shift(vec2 middle) {
	uint hash = uint(int(middle.x)) * uint(-1640531535) + uint(int(middle.y)) * uint(-2048144777);
	hash = (hash ^ (hash >> uint(15))) * uint(739982445);
	hash = (hash ^ (hash >> uint(12))) * uint(695872825);
	hash = hash ^ (hash >> uint(15));
	return vec2(float((hash >> uint(11)) & uint(31)), float(hash >> uint(27))) / 32.0;
}

// Their squares sum to about 1, so that differences from an image's mean keep their contrast.
vec3 blend_weights(vec3 strengths) {
	return max(normalize(strengths) - 0.08, 0.0) / 0.92;
}

// One of the three hexagonal cells round `uv`: where it reads the image, and its weight.
vec3 cell_at(vec2 uv, int corner, float detiles) {
	vec2 skewed = vec2(uv.x - uv.y * 0.57735027, uv.y * 1.1547005) * 1.7 * detiles;
	vec2 part = fract(skewed);
	float beyond = part.x + part.y - 1.0;
	vec3 nearness = vec3(abs(beyond), min(part, 1.0 - part.yx));
	vec3 cubed = nearness * nearness * nearness;
	vec3 chosen = vec3(float(corner == 0), float(corner == 1), float(corner == 2));
	vec2 middle = floor(skewed) + chosen.x * step(0.0, beyond) + chosen.yz;
	return vec3(uv + cell_shift(middle), dot(chosen, blend_weights(cubed * cubed * nearness)));
}

// Adds to `color`, whose alpha is the sum of the shares, and to how far the bumps lean the normal.
void add_layer(sampler2D image, sampler2D relief, vec4 layer, float painted, float power, vec3 sides,
		vec3 place, vec3 dx, vec3 dy, inout vec4 color, inout vec3 lean) {
	if (painted > 0.0 && layer.x > 0.0) {
		vec3 planes = mix(vec3(0.0, 1.0, 0.0), sides, layer.z);
		vec4 color_mean = textureLod(image, vec2(0.5), 16.0);
		vec4 relief_mean = textureLod(relief, vec2(0.5), 16.0);
		vec4 own = color_mean;
		vec4 shape = relief_mean;
		vec3 own_lean = vec3(0.0);
		// Three cells for each of the views along X, Y and Z.
		int end = planes.z > 0.0 ? 9 : 6;
		for (int tap = planes.x > 0.0 ? 0 : 3; tap < end; tap++) {
			int axis = tap / 3;
			vec3 right = vec3(float(axis != 0), 0.0, float(axis == 0));
			vec3 down = vec3(0.0, float(axis != 1), float(axis == 1));
			vec3 cell = cell_at(vec2(dot(place, right), dot(place, down)) / layer.x, tap % 3, layer.y);
			float weight = cell.z * dot(planes, vec3(1.0) - right - down);
			if (weight > 0.0) {
				vec2 uv_dx = vec2(dot(dx, right), dot(dx, down)) / layer.x;
				vec2 uv_dy = vec2(dot(dy, right), dot(dy, down)) / layer.x;
				vec4 apart = weight * (textureGrad(relief, cell.xy, uv_dx, uv_dy) - relief_mean);
				own += weight * (textureGrad(image, cell.xy, uv_dx, uv_dy) - color_mean);
				shape += apart;
				own_lean += 2.0 * (right * apart.x + down * vec3(1.0, 1.0, -1.0) * apart.y);
			}
		}
		float height = layer.w > 2.5 ? shape.a : (layer.w > 1.5 ? shape.r : 0.5);
		// The higher layer wins, less sharply as a pixel comes to span more of a tile.
		float sharpness = 1.0 / (1.0 + 16.0 * min(length(dx) / layer.x, 0.2));
		float share = pow(painted, power) * exp2(32.0 * sharpness * (clamp(height, 0.0, 1.0) - 0.5));
		color += vec4(max(own.rgb, 0.0), 1.0) * share;
		lean += own_lean * mod(layer.w, 2.0) * share;
	}
}

void fragment() {
	vec2 uv = metres.xz / size;
	vec4 a = texture(splat0, uv);
	vec4 b = texture(splat1, uv);
	vec3 normal = ground_normal(uv);
	vec3 facing = max(abs(normal) - 0.5, 0.0);
	vec3 planes = blend_weights(facing * facing);
	float with_heights = dot(a, step(1.5, vec4(layer0.w, layer1.w, layer2.w, layer3.w)))
			+ dot(b, step(1.5, vec4(layer4.w, layer5.w, layer6.w, layer7.w)));
	float power = mix(1.0, 4.0, min(4.0 * with_heights, 1.0));
	vec3 dx = dFdx(metres);
	vec3 dy = dFdy(metres);
	vec4 color = vec4(0.0, 0.0, 0.0, 0.000000000001);
	vec3 lean = vec3(0.0);
	add_layer(color0, relief0, layer0, a.x, power, planes, metres, dx, dy, color, lean);
	add_layer(color1, relief1, layer1, a.y, power, planes, metres, dx, dy, color, lean);
	add_layer(color2, relief2, layer2, a.z, power, planes, metres, dx, dy, color, lean);
	add_layer(color3, relief3, layer3, a.w, power, planes, metres, dx, dy, color, lean);
	add_layer(color4, relief4, layer4, b.x, power, planes, metres, dx, dy, color, lean);
	add_layer(color5, relief5, layer5, b.y, power, planes, metres, dx, dy, color, lean);
	add_layer(color6, relief6, layer6, b.z, power, planes, metres, dx, dy, color, lean);
	add_layer(color7, relief7, layer7, b.w, power, planes, metres, dx, dy, color, lean);
	lean = (lean - normal * dot(normal, lean)) / color.a;
	normal = normal * sqrt(max(1.0 - dot(lean, lean), 0.01)) + lean * bump_strength;
	NORMAL = normalize((INV_CAMERA_MATRIX * WORLD_MATRIX * vec4(normal, 0.0)).xyz);
	ALBEDO = color.rgb / color.a * tint.rgb;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
