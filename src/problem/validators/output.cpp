// Run as `validate INPUT ANSWERS FEEDBACK_DIR < OUTPUT`. Exits with 42 if the output has the answers,
// one to a line and in the same letter case, and with 43 if not. Blanks at the end of a line do not matter.
#include <fstream>
#include <iostream>
#include <string>

static bool next_line(std::istream &stream, std::string &line) {
    if (!std::getline(stream, line)) return false;
    line.erase(line.find_last_not_of(" \t\r\f") + 1);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 4) return 1;
    std::ifstream answers(argv[2]);
    std::ofstream feedback(std::string(argv[3]) + "/judgemessage.txt");
    std::string expected, got;
    for (int number = 1; next_line(answers, expected); number++) {
        if (!next_line(std::cin, got) || got != expected) {
            feedback << "case " << number << ": expected " << expected << " on a line of its own\n";
            return 43;
        }
    }
    while (next_line(std::cin, got)) {
        if (!got.empty()) {
            feedback << "there is more output after the last answer\n";
            return 43;
        }
    }
    return 42;
}
