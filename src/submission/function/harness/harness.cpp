// Calls a C++ solution. Each call gets a process, and with it fresh global variables.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#ifdef _WIN32
#include <process.h>
#else
#include <sys/wait.h>
#include <unistd.h>
#endif

extern const int gridproof_arity;
void gridproof_answer();

namespace {
const char *cursor;
std::FILE *results;

void answer_and_flush() {
    gridproof_answer();
    std::fflush(nullptr);
}

#ifdef _WIN32
// With no fork, the program starts itself again, and says where in the input the call begins.
void answer_apart(const char *program, std::size_t start, const std::string &results_path) {
    const std::string place = std::to_string(start);
    const std::string quoted = '"' + results_path + '"';
    std::rewind(stdin);
    const intptr_t status = _spawnl(_P_WAIT, program, "solution", place.c_str(), "alone", quoted.c_str(), nullptr);
    if (status != 0) std::exit(static_cast<int>(status));
}
#else
void answer_apart(const char *, std::size_t, const std::string &) {
    if (fork() == 0) {
        answer_and_flush();
        std::exit(0);
    }
    int status = 0;
    if (wait(&status) < 0) std::exit(1);
    if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
    if (status != 0) std::exit(WEXITSTATUS(status));
}
#endif
} // namespace

namespace gridproof {
// Steps over the bracket or comma before a member, or over the list's end.
bool list_goes_on() {
    cursor += std::strspn(cursor, " \n");
    if (cursor[0] == '[' && cursor[1] == ']') ++cursor;
    return *cursor++ != ']';
}

void read_into(long long &value) {
    char *end = nullptr;
    value = std::strtoll(cursor, &end, 10);
    cursor = end;
}

void read_into(std::string &value) {
    for (cursor = std::strchr(cursor, '"') + 1; *cursor != '"'; ++cursor) {
        if (*cursor == '\\') ++cursor;
        value += *cursor;
    }
    ++cursor;
}

void write_result(const std::string &json) { std::fprintf(results, "%s\n", json.c_str()); }

std::string gridproof_json(const std::string &text) {
    std::string json = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\' || character == '\n') json += '\\';
        json += character == '\n' ? 'n' : character;
    }
    return json + '"';
}
} // namespace gridproof

int main(int count, char **arguments) {
    results = std::fopen(arguments[count - 1], "a");
    if (results == nullptr) return 1;
    const bool is_fresh = std::strcmp(arguments[count - 2], "fresh") == 0;
    std::string input;
    for (int character = std::getchar(); character != EOF; character = std::getchar()) {
        input += static_cast<char>(character);
    }
    if (std::strcmp(arguments[count - 2], "alone") == 0) {
        cursor = input.c_str() + std::atol(arguments[1]);
        answer_and_flush();
        return 0;
    }
    for (std::size_t start = 0; start < input.size();) {
        cursor = input.c_str() + start;
        for (int line = 0; line < gridproof_arity; ++line) start = input.find('\n', start) + 1;
        // The last call has no later one to spoil.
        if (is_fresh && start < input.size()) {
            answer_apart(arguments[0], cursor - input.c_str(), arguments[count - 1]);
        } else {
            answer_and_flush();
        }
    }
}
