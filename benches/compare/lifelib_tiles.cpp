// Runs an RLE file for N generations on lifelib's tile engine, and prints the population.
#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

int main(int, char **arguments) {
    std::ifstream file(arguments[1]);
    std::string cells;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') cells += line;
    }
    apg::upattern<apg::VTile28, 28> pattern;
    pattern.insertPattern(cells);
    pattern.advance(0, 0, std::stoull(arguments[2]));
    std::cout << pattern.totalPopulation() << "\n";
}
