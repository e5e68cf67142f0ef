#include "cli/check_sarif.h"

#include "cli/check_json.h"
#include "os/path.h"

static cJSON *append_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

// Braces mark the places of arguments, and brackets a link, unless they are escaped
// (3.11.5, 3.11.6).
static void add_message(cJSON *object, const char *key, const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    g_string_replace(escaped, "](", "\\](", 0);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(object, key), "text", escaped->str);
}

static void add_driver(cJSON *run) {
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    cJSON_AddStringToObject(driver, "name", "mipwalk");
    cJSON_AddStringToObject(driver, "version", MIPWALK_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const RuleInfo *info = rule_info(rule);
        cJSON *object = append_object(rules);
        cJSON_AddStringToObject(object, "id", info->name);
        add_message(object, "shortDescription", info->summary);
        add_message(object, "fullDescription", info->cure);
        add_message(object, "help", info->cure);
        cJSON_AddStringToObject(cJSON_AddObjectToObject(object, "defaultConfiguration"), "level",
                                info->harm ? "error" : "note");
    }
}

// Relative to the working folder, which in CI is the checkout, for whatever lies in that.
static char *uri_of(const Roster *roster, const char *whole) {
    g_autofree char *relative = path_relative(roster->working_folder, whole);
    return path_leads_up(relative) ? g_filename_to_uri(whole, NULL, NULL)
                                   : g_uri_escape_string(relative, "/", FALSE);
}

static void add_location(cJSON *result, const Roster *roster, const RosterEntry *entry) {
    g_autofree char *uri = uri_of(roster, entry_file(entry));
    cJSON *location = append_object(cJSON_AddArrayToObject(result, "locations"));
    cJSON *place = cJSON_AddObjectToObject(location, "physicalLocation");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(place, "artifactLocation"), "uri", uri);
    // An image has no lines, but code review tools attach a result to one.
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(place, "region"), "startLine", 1);
}

static void add_result(cJSON *results, const CheckPlan *plan, const Roster *roster,
                       const RosterEntry *entry, const Finding *finding) {
    const char *rule = rule_info(finding->rule)->name;
    g_autofree char *message = finding_full_message(finding);
    g_autofree char *text =
        g_strdup_printf("%s: %s%s%s", entry->dossier.path, message, finding->command ? ": " : ".",
                        finding->command ? finding->command : "");
    g_autofree char *uri = uri_of(roster, entry->whole);
    g_autofree char *key = g_strjoin(" ", uri, rule, finding->subject, NULL);
    g_autofree char *fingerprint = g_compute_checksum_for_string(G_CHECKSUM_SHA1, key, -1);
    const bool is_known = finding->standing == STANDING_BASELINED;

    cJSON *result = append_object(results);
    cJSON_AddStringToObject(result, "ruleId", rule);
    cJSON_AddNumberToObject(result, "ruleIndex", finding->rule);
    cJSON_AddStringToObject(result, "level",
                            finding->standing == STANDING_FINDING ? "error" : "note");
    add_message(result, "message", text);
    add_location(result, roster, entry);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(result, "partialFingerprints"),
                            "fileAndRule/v1", fingerprint);
    // Every result of a run has this list, or none has (3.27.23).
    if (plan->baseline || plan->new_baseline) {
        cJSON *suppressions = cJSON_AddArrayToObject(result, "suppressions");
        if (is_known) {
            cJSON_AddStringToObject(append_object(suppressions), "kind", "external");
        }
    }
    finding_add_details(finding, cJSON_AddObjectToObject(result, "properties"));
}

static void add_failure(cJSON *notifications, const char *text) {
    cJSON *notification = append_object(notifications);
    cJSON_AddStringToObject(notification, "level", "error");
    add_message(notification, "message", text);
}

cJSON *check_as_sarif(const CheckPlan *plan, const CheckOutcome *outcome) {
    const Roster *roster = &outcome->roster;
    cJSON *log = cJSON_CreateObject();
    cJSON_AddStringToObject(log, "$schema",
                            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                            "sarif-schema-2.1.0.json");
    cJSON_AddStringToObject(log, "version", "2.1.0");
    cJSON *run = append_object(cJSON_AddArrayToObject(log, "runs"));
    add_driver(run);
    cJSON *invocation = append_object(cJSON_AddArrayToObject(run, "invocations"));
    cJSON_AddBoolToObject(invocation, "executionSuccessful", outcome->failed == 0);
    cJSON *failures = cJSON_AddArrayToObject(invocation, "toolExecutionNotifications");
    for (uint32_t i = 0; i < roster->problems->len; i++) {
        add_failure(failures, roster->problems->pdata[i]);
    }
    cJSON *results = cJSON_AddArrayToObject(run, "results");
    for (uint32_t i = 0; i < roster->entries->len; i++) {
        const RosterEntry *entry = roster_at(roster, i);
        if (entry->failure) {
            add_failure(failures, entry->failure);
        }
        for (uint32_t j = 0; !entry->failure && j < entry->assessment.findings->len; j++) {
            add_result(results, plan, roster, entry, finding_at(entry->assessment.findings, j));
        }
    }
    return log;
}
