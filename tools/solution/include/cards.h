#ifndef CARDS_H
#define CARDS_H

#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

enum Rank { Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King };

constexpr int kRanks = 13;
constexpr int kSuits = 4;
constexpr std::array<Rank, kRanks> kAllRanks = {
    Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King};
constexpr std::array<const char*, kRanks> kLabels = {
    "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};

inline std::string label(Rank rank) { return kLabels[rank]; }

inline std::string listOf(const std::vector<Rank>& ranks) {
    std::string text;
    for (Rank rank : ranks) text += label(rank) + " ";
    return text;
}

class Hand {
public:
    int count(Rank rank) const { return counts_[rank]; }
    bool hasBook(Rank rank) const { return count(rank) == kSuits; }
    bool isLive(Rank rank) const { return count(rank) > 0 && !hasBook(rank); }
    bool empty() const { return cards().empty(); }
    void add(Rank rank, int number) { counts_[rank] += number; }
    int takeAll(Rank rank) { return std::exchange(counts_[rank], 0); }

    // The cards outside books, in order.
    std::vector<Rank> cards() const {
        std::vector<Rank> result;
        for (Rank rank : kAllRanks)
            if (isLive(rank)) result.insert(result.end(), count(rank), rank);
        return result;
    }

    std::vector<Rank> books() const {
        std::vector<Rank> result;
        for (Rank rank : kAllRanks)
            if (hasBook(rank)) result.push_back(rank);
        return result;
    }

private:
    std::array<int, kRanks> counts_{};
};

class Deck {
public:
    Deck() {
        for (int i = 0; i < kRanks * kSuits; ++i) cards_.push_back(kAllRanks[i % kRanks]);
        for (int n = size(); n > 0; --n) std::swap(cards_[std::rand() % n], cards_[n - 1]);
    }

    int size() const { return static_cast<int>(cards_.size()); }

    std::optional<Rank> draw() {
        if (cards_.empty()) return std::nullopt;
        Rank top = cards_.front();
        cards_.erase(cards_.begin());
        return top;
    }

private:
    std::vector<Rank> cards_;
};

#endif
