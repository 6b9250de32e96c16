#include <iostream>

#include <verifier/verify.hpp>

int main() {
  const cairn::Verification result = cairn::verify({.rules = {.transfer = cairn::Transfer::none},
                                                    .bounds = cairn::Bounds::box(5, 20),
                                                    .claim = cairn::parse_claim("xor(x) == 0")});
  std::cout << to_string(result.verdict) << ": ";
  std::cout << (result.counts ? result.counts->positions.str() : "no") << " positions\n";
}
