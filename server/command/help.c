#include "server/command/help.h"

#include "server/command/arguments.h"

#include <string.h>

static const char summary[] =
    "Serves the Game of Life (/life) and rotting oranges (/oranges) over HTTP.\n"
    "The playground is at /, and the contract at /openapi.yaml.\n";

static const char about_commands[] =
    "A command answers one request without a socket. grove COMMAND --help lists its flags.\n";

static const char about_input[] =
    "FILE is standard input if it is -, or if neither it nor a flag gives the input.\n";

static const char about_variables[] =
    "Each setting is also a variable, such as GROVE_MAX_BODY, and the flag wins.\n"
    "PORT is honoured after GROVE_PORT. Sizes take K, M and G.\n"
    "GROVE_TOKEN, when set, makes each computing route need \"Authorization: Bearer <token>\".\n"
    "So does GROVE_TOKEN_FILE, which names a file of tokens. SIGHUP reads it again.\n";

static const char about_exit[] = "The exit status is 1 after a problem, and 2 after wrong usage.\n";

/* The flags */

static bool has_choices(OptionType type)
{
    return type == TYPE_CHOICE || type == TYPE_CHOICES || type == TYPE_SWITCH_OR;
}

static void list_options(const Route *route, FlagVisitor *visit)
{
    OptionSet options;
    option_set_init(&options, route->options);
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = options.slots[i].option;
        OptionType type = option->value.type;
        FlagName name = flag_name(option->name);
        FlagHelp flag = {
            .name = name.string,
            .placeholder = option->traits & OPTION_FILE ? "FILE" : option->placeholder,
            .meaning = option->meaning,
            .stands_alone = type == TYPE_SWITCH || type == TYPE_SWITCH_OR,
            .choices = has_choices(type) ? option->value.choice.names : NULL,
            .unlisted = has_choices(type) ? option->value.choice.unlisted : 0,
        };
        if (!(option->traits & OPTION_ECHO))
            visit(&flag);
    }
}

static void list_flags_of_every_command(FlagVisitor *visit)
{
    visit(&(FlagHelp){"-o", "FILE",
                      .meaning = "Write the reply there, in the form that its extension names"});
    config_list_command_flags(visit);
}

static void list_commands(FlagVisitor *visit)
{
    for (const Route *route = routes; route < routes + ROUTES; route++)
        if (route->command)
            visit(&(FlagHelp){route->command, .meaning = route->summary, .stands_alone = true});
}

static const char *file_operand(const Route *route)
{
    return arguments_include_input(route) ? " [FILE]" : "";
}

/* --help */

static void print_line(const FlagHelp *flag)
{
    char usage[64];
    snprintf(usage, sizeof usage, "%s %s", flag->name, flag->placeholder ? flag->placeholder : "");
    printf("  %-26s %s\n", usage, flag->meaning);
    if (flag->usual)
        printf("  %-26s (default: %s)\n", "", flag->usual);
}

void help_print_for_service(void)
{
    printf("Usage: grove [FLAG]...\n       grove COMMAND [FILE] [FLAG]...\n\n%s\n%s", summary,
           about_commands);
    list_commands(print_line);
    puts("\nThe service's flags:");
    config_list_flags(print_line);
    printf("\n%s", about_variables);
}

void help_print_for_command(const Route *route)
{
    printf("Usage: grove %s%s [FLAG]...\n\n%s, as %s does.\n%s\n", route->command,
           file_operand(route), route->summary, route->path,
           arguments_include_input(route) ? about_input : "");
    list_options(route, print_line);
    putchar('\n');
    list_flags_of_every_command(print_line);
    printf("\n%s", about_exit);
}

/* The man page */

/* Whatever the text holds, roff sets it as it is, and takes none of it for a request. */
static void print_roff(const char *text)
{
    for (const char *p = text; *p; p++) {
        bool starts_line = p == text || p[-1] == '\n';
        if (starts_line && (*p == '.' || *p == '\''))
            fputs("\\&", stdout);
        if (*p == '-' || *p == '\\')
            fputs(*p == '-' ? "\\-" : "\\e", stdout);
        else
            putchar(*p);
    }
}

static void print_roff_between(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    print_roff(text);
    fputs(after, stdout);
}

static void print_man_entry(const FlagHelp *flag)
{
    print_roff_between(".TP\n\\fB", flag->name, "\\fR");
    if (flag->placeholder)
        print_roff_between(" \\fI", flag->placeholder, "\\fR");
    print_roff_between("\n", flag->meaning, "\n");
    if (flag->usual)
        print_roff_between("(default: ", flag->usual, ")\n");
}

void help_print_man_page(void)
{
    puts(".TH GROVE 1 \"\" \"Grove " GROVE_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\ngrove \\- the Game of Life and rotting oranges, as a service and as commands\n"
         ".SH SYNOPSIS\n\\fBgrove\\fR [\\fIFLAG\\fR]...\n.br\n"
         "\\fBgrove\\fR \\fICOMMAND\\fR [\\fIFILE\\fR] [\\fIFLAG\\fR]...");
    print_roff_between(".SH DESCRIPTION\n", summary, ".PP\n");
    print_roff(about_commands);
    print_roff(about_input);
    list_commands(print_man_entry);
    puts(".SH FLAGS OF THE SERVICE");
    config_list_flags(print_man_entry);
    puts(".SH FLAGS OF THE COMMANDS\n.SS Every command");
    list_flags_of_every_command(print_man_entry);
    for (const Route *route = routes; route < routes + ROUTES; route++) {
        if (route->command) {
            printf(".SS grove %s%s\n", route->command, file_operand(route));
            list_options(route, print_man_entry);
        }
    }
    print_roff_between(".SH ENVIRONMENT\n", about_variables, "");
    print_roff_between(".SH EXIT STATUS\n", about_exit, "");
}

/* Bash's completion */

/* An entry of the script's table, which says what may follow each flag. */
static void print_completion_entry(const FlagHelp *flag)
{
    const char *placeholder = flag->placeholder ? flag->placeholder : "";
    printf("            [%s]='", flag->name);
    if (flag->stands_alone)
        fputs("ALONE", stdout);
    else if (strcmp(placeholder, "FILE") == 0 || strcmp(placeholder, "DIR") == 0)
        fputs(placeholder, stdout);
    else
        for (size_t i = 0; flag->choices && flag->choices[i]; i++)
            if (!(flag->unlisted >> i & 1))
                printf("%s ", flag->choices[i]);
    puts("'");
}

static const char completion_logic[] =
    "    # Bash makes a word of each '='. Where nothing is offered, -o default offers files.\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} offers\n"
    "    if [[ $word == = ]]; then word=; fi\n"
    "    if [[ $flag == = ]]; then flag=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
    "    COMPREPLY=()\n"
    "    case ${takes[${flag:-none}]-ALONE} in\n"
    "    FILE) return ;;\n"
    "    DIR)\n"
    "        compopt +o default -o dirnames\n"
    "        return\n"
    "        ;;\n"
    "    ALONE)\n"
    "        if [[ $word != -* ]] && ((COMP_CWORD > 1)); then return; fi\n"
    "        offers=${!takes[*]}\n"
    "        ;;\n"
    "    *) offers=${takes[$flag]} ;;\n"
    "    esac\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"$word\")\n"
    "    if ((${#COMPREPLY[@]} == 0)); then compopt +o default; fi\n"
    "}\n"
    "complete -o default -F _grove grove\n";

void help_print_bash_completion(void)
{
    puts("# Bash's completion for grove, as written by grove --bash-completion.\n"
         "_grove() {\n    local -A takes\n    case $((COMP_CWORD > 1)):${COMP_WORDS[1]} in");
    for (const Route *route = routes; route < routes + ROUTES; route++) {
        if (route->command) {
            printf("    1:%s)\n        takes=(\n", route->command);
            list_options(route, print_completion_entry);
            list_flags_of_every_command(print_completion_entry);
            print_completion_entry(&(FlagHelp){"--help", .stands_alone = true});
            puts("        )\n        ;;");
        }
    }
    puts("    *)\n        takes=(");
    list_commands(print_completion_entry);
    config_list_flags(print_completion_entry);
    printf("        )\n        ;;\n    esac\n%s", completion_logic);
}
