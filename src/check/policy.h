// What a team asks of one file: its configuration, with the command line's options over it.
#pragma once

#include "check/finding.h"
#include "check/purpose.h"

typedef enum RuleLevel { LEVEL_USUAL, LEVEL_OFF, LEVEL_NOTE, LEVEL_FINDING } RuleLevel;
typedef enum Stance { STANCE_NONE, STANCE_NO, STANCE_YES } Stance;
typedef enum WantedGreen { WANTED_GREEN_UNSTATED, WANTED_GREEN_UP, WANTED_GREEN_DOWN } WantedGreen;

// Each starts with its enum's second value, and ends with NULL.
extern const char *const RULE_LEVEL_NAMES[], *const WANTED_GREEN_NAMES[];

// 0 for no limit.
typedef struct Budget {
    uint32_t side;
    uint64_t file_bytes, gpu_bytes;
} Budget;

// Zeroed, it asks for nothing.
typedef struct Policy {
    TextureRole role;
    uint32_t usage; // a Usage plus 1
    AlphaJob alpha;
    float alpha_cutoff;
    bool has_cutoff;
    Stance tiles, is_compressed;
    WantedGreen green;
    Extent atlas_cell;
    Budget budget;
    RuleLevel levels[RULE_COUNT];
} Policy;

// Takes over whatever `over` states.
void policy_overlay(Policy *policy, const Policy *over);

// "16x16", or "16" for a square.
bool atlas_cell_parse(const char *text, Extent *cell, Error *error);

// Gives the finding the standing that the policy asks for, and moves it into `findings`; or clears
// it if its rule is off.
void policy_file_finding(const Policy *policy, Finding *finding, GArray *findings);
