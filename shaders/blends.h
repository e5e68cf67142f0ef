// The numbers of detiling, of a terrain's blends and of the simple light. The shaders and the CPU's
// bake both include this file.

// The share of the simple light that comes from all round.
#define AMBIENT 0.15f

// Hexagonal cells across one tile. Two points a tile apart never share one.
#define CELLS_A_TILE 1.7f
// Of a cell's hash, the bits that shift it across and down. Whole 32nds of a tile keep the texels
// of most images, and of their larger mips, on the same grid in every cell.
#define CELL_SHIFT_BITS 0xF800F800u

// A plane has no weight where the normal's part along its axis is under this: a slope of 30
// degrees.
#define PLANE_CUTOFF 0.5f
// A cell or a plane that would weigh less than this is not looked up.
#define LEAST_WEIGHT 0.08f

// Where layers have height maps, their weights are raised to this power,
#define WEIGHT_POWER 4.0f
// and double this many times from black to white.
#define HEIGHT_DOUBLINGS 32.0f
// The heights that a pixel averages away soften that edge, by this times their variance. It is
// 2 (HEIGHT_DOUBLINGS ln 2)^2 pi / 8, from the logistic curve's mean under a normal distribution.
#define VARIANCE_SOFTENING 386.4f
// A layer that is left with a smaller share is not looked up.
#define LEAST_SHARE 0.01f
