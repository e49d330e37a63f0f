package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// playTournament has one entrant that forfeits, and names that an address must escape.
func playTournament(t *testing.T, entrants int) {
	t.Helper()
	args := []string{"tournament", "--size=4", "--out=cup.txt", "exec:name=mute,cmd=go version"}
	for i := range entrants {
		args = append(args, fmt.Sprintf("alphabeta:depth=%d,name=Zoë & <b>#%d+", 1+i%4, i))
	}
	run(t, args...)
}

const shown = `[verdict.textContent, board.dataset.cells, ply.value]`

func TestTheTournamentsPage(t *testing.T) {
	playTournament(t, 3)
	var address, position string
	atEachWidth(t, "cup-report.html", func(p tab) {
		p.followContents()

		p.click("tbody tr:nth-child(2) .name a")
		p.expect(`player.selectedIndex === 1 && verdict.textContent.includes(data.names[1])`)
		p.expectInView("#board")

		p.click("#forfeits + div a")
		p.expect(`verdict.textContent.includes("mute forfeits") && ply.value === ply.max`)

		for range 2 { // the second time, the address is already that of the link
			p.click(".cross tbody tr:nth-child(3) td a")
			p.expect(`[0, 2].every(i => verdict.textContent.includes(data.names[i]))`)
			p.expectInView("#board")
		}

		p.do(chromedp.Focus(chromedp.CSS("#game")), chromedp.KeyEvent(kb.ArrowDown))
		chosen, ply := p.read("game.value"), p.read("ply.value")
		p.do(chromedp.KeyEvent(kb.ArrowLeft), chromedp.KeyEvent(kb.ArrowLeft), chromedp.KeyEvent(kb.ArrowRight))
		p.expect(fmt.Sprintf("game.value == %s && ply.value == %s - 1", chosen, ply))

		p.click("#first")
		p.click("#forward")
		p.expect("ply.value == 1")
		p.click("#moves button:nth-child(3)")
		p.expect("ply.value == 3")
		address, position = p.read("location.hash"), p.read(shown)
	})

	playTournament(t, 29)
	atEachWidth(t, "cup-report.html"+address, func(p tab) {
		p.expect(fmt.Sprintf("String(%s) === %q", shown, position))
		p.expectInView("#board")
		for _, table := range []string{"#standings + div", "#cross ~ div"} {
			p.read(fmt.Sprintf("document.querySelector(%q).scrollIntoView(), document.querySelector(%[1]q).scrollLeft = 5000", table))
			p.expectInView(table + " tbody .name")
		}
		p.read(`location.hash = "#player=nobody"`)
		p.expect("!missing.hidden")
	})
}

func TestTheReport(t *testing.T) {
	run(t, "sweep", "--size=4,6", "--to=6", "--count=1", "--out=bench.txt")
	run(t, "report", "bench.txt", "--out=report")
	atEachWidth(t, "report/report.html", func(p tab) {
		p.followContents()
		p.expect(`[...document.querySelectorAll("figure svg")].map(f => f.getBoundingClientRect()).every(r => r.width > 250 && r.right <= innerWidth)`)
	})
}
