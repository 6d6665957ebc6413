// Reads an answer file on standard input. Exits with 42 if it is one or more lines of YES or NO,
// and with 43 if it is not.
#include <iostream>
#include <string>

int main() {
    int answers = 0;
    for (std::string line; std::getline(std::cin, line); answers++) {
        if (std::cin.eof() || (line != "YES" && line != "NO")) {
            std::cerr << "line " << answers + 1 << ": expected YES or NO, and a newline\n";
            return 43;
        }
    }
    return answers > 0 ? 42 : 43;
}
