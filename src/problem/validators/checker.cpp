// The answers, one to a line and in the same letter case. Blanks at the end of a line do not matter.
// The right words on other lines are a presentation error.
#include <sstream>
#include <string>
#include <vector>

#include "testlib.h"

typedef std::vector<std::string> Texts;

static Texts lines(InStream &stream) {
    Texts all;
    while (!stream.eof()) {
        all.push_back(stream.readString());
        all.back().erase(all.back().find_last_not_of(" \t\r\f") + 1);
    }
    while (!all.empty() && all.back().empty()) all.pop_back();
    return all;
}

static Texts words(const Texts &lines) {
    Texts all;
    for (const std::string &line : lines) {
        std::istringstream stream(line);
        for (std::string word; stream >> word;) all.push_back(word);
    }
    return all;
}

int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    const Texts expected = lines(ans), got = lines(ouf);
    if (got == expected) quitf(_ok, "%d cases", int(expected.size()));
    if (words(got) == words(expected)) quitf(_pe, "the answers are right, but not one to a line");
    for (size_t i = 0; i < expected.size(); i++) {
        if (i == got.size() || got[i] != expected[i]) {
            quitf(_wa, "case %d: expected %s on a line of its own", int(i + 1), expected[i].c_str());
        }
    }
    quitf(_wa, "there is more output after the last answer");
}
