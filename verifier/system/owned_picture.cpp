#include "verifier/system/owned_picture.hpp"

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/ownership.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

std::string seal_of(std::string_view svg) {
  return fmt::format("<!-- Written by Cairn; CRC-32 {} -->\n", checksum_of(svg));
}

bool is_sealed(std::string_view text) {
  const std::size_t length = seal_of("").size();
  return text.size() >= length && text.ends_with(seal_of(text.substr(0, text.size() - length)));
}

}  // namespace

OwnedPicture::OwnedPicture(std::filesystem::path path)
    : path_(std::move(path)), draft_(draft_beside(final_target(path_))) {
  require_replaceable();
  Descriptor draft(open(draft_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
  if (!draft.is_open()) fail_to_write(path_, errno);
  if (!try_lock(draft, draft_)) throw BadInput("another run is writing to " + path_.string());
  lock_ = std::move(draft);
}

OwnedPicture::~OwnedPicture() {
  if (lock_.is_open()) unlink(draft_.c_str());
}

void OwnedPicture::require_replaceable() const {
  if (is_vacant(path_) || (is_regular_file(path_) && is_sealed(read_file(path_)))) return;
  throw BadInput(
      fmt::format("{} was not written by Cairn, or has been changed since; move it away, or choose "
                  "another name",
                  shell_word(path_.string())));
}

void OwnedPicture::write(std::string_view svg) {
  require_replaceable();
  write_file(draft_, path_, [&](const Sink& sink) {
    sink(svg);
    sink(seal_of(svg));
  });
  await_disk(draft_, path_);
  copy_mode(path_, draft_);
  move_over(draft_, path_);
  lock_.close();
}

}  // namespace cairn
