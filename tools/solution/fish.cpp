// Go Fish, with the same dialogue as the 1979 game.
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <iostream>
#include <memory>
#include <stdexcept>

#include "include/cards.h"

struct EndOfInput : std::runtime_error {
    EndOfInput() : std::runtime_error("fish: end of input") {}
};

class Console {
public:
    Console(std::istream& in, std::ostream& out) : in_(in), out_(out) {}
    void print(const std::string& text) { out_ << text; }
    void say(const std::string& text) { out_ << text << '\n'; }

    std::string readLine() {
        std::string line;
        if (!std::getline(in_, line) || in_.eof()) throw EndOfInput();
        return line;
    }

    void greet() {
        say("instructions?");
        int first = in_.peek();
        if (first != 'n' && first != '\n' && !in_.eof())
            say("Ask for a rank you hold, or go fish; four make a book, and most books wins.");
        readLine();
    }

private:
    std::istream& in_;
    std::ostream& out_;
};

// What both sides are allowed to know.
struct Table {
    int poolSize;
    int otherCards;
    std::vector<Rank> otherBooks;
};

enum class Level { Easy, Pro };

class Player {
public:
    Player(Console& console, std::string name) : console_(console), name_(std::move(name)) {}
    virtual ~Player() = default;

    // Gives no rank if the hand is empty.
    virtual std::optional<Rank> ask(const Table& table) = 0;
    virtual void goAgain() = 0;
    virtual void showDraw(Rank) {}
    virtual void hear(Rank) {}

    const std::string& name() const { return name_; }
    Hand& hand() { return hand_; }

protected:
    Console& console_;
    Hand hand_;

private:
    std::string name_;
};

std::optional<Rank> parseRank(char c) {
    const std::string keys = "a234567891jqk";
    std::size_t index = keys.find(c);
    if (index == std::string::npos) return std::nullopt;
    return kAllRanks[index];
}

class Human : public Player {
public:
    Human(Console& console, Level& level) : Player(console, "You"), level_(level) {}
    void goAgain() override { console_.say("Guess again"); }
    void showDraw(Rank rank) override { console_.say("You draw " + label(rank)); }

    std::optional<Rank> ask(const Table& table) override {
        prompt();
        std::optional<Rank> pending;  // Quirk: it outlives a bad line.
        while (true) {
            if (!scan(console_.readLine(), pending)) console_.say("what?");
            else if (hand_.empty()) return std::nullopt;
            else if (pending) return pending;
            else showStatus(table);
        }
    }

private:
    void prompt() {
        console_.print("your hand is: " + listOf(hand_.cards()));
        if (!hand_.books().empty()) console_.print("+ Books of " + listOf(hand_.books()));
        console_.print("\nyou ask me for: ");
    }

    bool scan(const std::string& line, std::optional<Rank>& pending) {
        for (unsigned char byte : line) {
            char c = static_cast<char>(std::tolower(byte));
            if (c == ' ' || c == '\t' || (c == '0' && pending == Ten)) continue;
            if (c == 'p') {
                level_ = Level::Pro;
                continue;
            }
            std::optional<Rank> rank = parseRank(c);
            if (!rank || pending) return false;
            pending = rank;
        }
        return true;
    }

    void showStatus(const Table& table) {
        if (level_ == Level::Pro) console_.say("Pro level");
        if (!table.otherBooks.empty()) console_.say("My books: " + listOf(table.otherBooks));
        console_.say(std::to_string(table.otherCards) + " cards in my hand, " +
                     std::to_string(table.poolSize) + " in the pool");
        console_.print("You ask me for: ");
    }

    Level& level_;
};

class Computer : public Player {
public:
    Computer(Console& console, const Level& level) : Player(console, "I"), level_(level) {}
    void goAgain() override { console_.say("I get another guess"); }
    void hear(Rank rank) override { ++heard_[rank]; }

    std::optional<Rank> ask(const Table&) override {
        if (hand_.empty()) return std::nullopt;
        Rank rank = choose();
        remember(rank);
        console_.say("I ask you for: " + label(rank));
        return rank;
    }

private:
    static constexpr int kFresh = 100;

    static Rank pick(const std::vector<Rank>& ranks) { return ranks[std::rand() % ranks.size()]; }

    Rank choose() const {
        std::vector<Rank> live = hand_.cards();
        live.erase(std::unique(live.begin(), live.end()), live.end());
        switch (level_) {
        case Level::Easy:
            return pick(live);
        case Level::Pro:
            return chooseLikeAPro(live);
        }
        throw std::logic_error("unknown level");
    }

    Rank chooseLikeAPro(const std::vector<Rank>& live) const {
        int lowest = kFresh;
        for (Rank rank : live) {
            if (heard_[rank] != 0) return rank;
            lowest = std::min(lowest, recency_[rank]);
        }
        std::vector<Rank> stalest;
        for (Rank rank : live)
            if (recency_[rank] == lowest) stalest.push_back(rank);
        return pick(stalest);
    }

    void remember(Rank asked) {
        for (int& recency : recency_)
            if (recency > 0) --recency;
        recency_[asked] = kFresh;
        heard_[asked] = 0;
    }

    const Level& level_;
    std::array<unsigned char, kRanks> heard_{};  // Quirk: wraps at 256.
    std::array<int, kRanks> recency_{};
};

class Game {
public:
    explicit Game(Console& console)
        : console_(console),
          human_(std::make_unique<Human>(console, level_)),
          computer_(std::make_unique<Computer>(console, level_)) {
        deal(*computer_);
        deal(*human_);
    }

    void play() {
        Player* current = human_.get();
        Player* waiting = computer_.get();
        while (takeTurn(*current, *waiting)) std::swap(current, waiting);
        showResult();
    }

private:
    static constexpr int kDealt = 7;

    void deal(Player& player) {
        for (int i = 0; i < kDealt; ++i) player.hand().add(deck_.draw().value(), 1);
    }

    Table tableFacing(const Hand& other) const {
        return Table{deck_.size(), static_cast<int>(other.cards().size()), other.books()};
    }

    // Returns false when the game is over.
    bool takeTurn(Player& asker, Player& other) {
        while (std::optional<Rank> rank = asker.ask(tableFacing(other.hand()))) {
            other.hear(*rank);
            if (asker.hand().count(*rank) == 0) {
                console_.say("You don't have any " + label(*rank) + "'s");
            } else if (other.hand().count(*rank) > 0) {
                handOver(other, asker, *rank);
            } else {
                goFish(asker, other, *rank);
                return true;
            }
            asker.goAgain();
        }
        if (deck_.size() == 0) return false;
        console_.say("Empty Hand");
        drawFor(asker);
        return true;
    }

    void handOver(Player& from, Player& to, Rank rank) {
        int number = from.hand().takeAll(rank);
        const std::string plural = number > 1 ? "'s" : "";
        console_.say(from.name() + " have " + std::to_string(number) + " " + label(rank) + plural);
        give(to, rank, number);
    }

    void goFish(Player& asker, Player& other, Rank wanted) {
        console_.say(other.name() + " say \"GO FISH!\"");
        while (std::optional<Rank> drawn = drawFor(asker)) {
            if (*drawn != wanted) return;
            console_.say(asker.name() + " drew the guess, so draw again");
            other.hear(wanted);
        }
        console_.say("No more cards");
    }

    std::optional<Rank> drawFor(Player& player) {
        std::optional<Rank> card = deck_.draw();
        if (card) {
            player.showDraw(*card);
            give(player, *card, 1);
        }
        return card;
    }

    void give(Player& player, Rank rank, int number) {
        player.hand().add(rank, number);
        if (player.hand().hasBook(rank)) console_.say("Made a book of " + label(rank) + "'s");
    }

    void showResult() {
        const std::vector<Rank> mine = computer_->hand().books();
        const std::vector<Rank> yours = human_->hand().books();
        console_.say("The game is over.");
        console_.say("My books: " + listOf(mine));
        console_.say("Your books: " + listOf(yours));
        console_.say("\nI have " + std::to_string(mine.size()) + ", you have " +
                     std::to_string(yours.size()));
        const Player& winner = mine.size() > yours.size() ? *computer_ : *human_;
        console_.say("\n" + winner.name() + " win!!!");
    }

    Console& console_;
    Level level_ = Level::Easy;
    Deck deck_;
    std::unique_ptr<Player> human_;
    std::unique_ptr<Player> computer_;
};

int main() {
    std::srand(getpid());
    Console console(std::cin, std::cout);
    try {
        console.greet();
        Game game(console);
        game.play();
    } catch (const EndOfInput& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
