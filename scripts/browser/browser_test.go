// Package browser clicks through plybench's pages in Chromium. It is a module of its own, so that users never download its driver.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// plybench is the program, and work the folder that it writes into.
var plybench, work string

func TestMain(m *testing.M) {
	if _, err := exec.LookPath("chromium"); err != nil {
		fmt.Println("chromium is not installed, so the pages are not tested in a browser")
		return
	}
	work, _ = os.MkdirTemp("", "pages") // or else the build fails
	defer os.RemoveAll(work)
	plybench = filepath.Join(work, "plybench.exe")
	if out, err := exec.Command("go", "-C", "../..", "build", "-o", plybench, "./scripts/plybench").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	m.Run()
}

func run(t *testing.T, args ...string) {
	t.Helper()
	cmd := exec.Command(plybench, args...)
	cmd.Dir = work
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

// tab is an open page.
type tab struct {
	*testing.T
	ctx context.Context
}

// atEachWidth opens a page on a desktop and on a phone.
func atEachWidth(t *testing.T, page string, check func(p tab)) {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	for name, width := range map[string]int64{"desktop": 1280, "phone": 375} {
		t.Run(name, func(t *testing.T) {
			p := tab{t, ctx}
			p.do(chromedp.EmulateViewport(width, 700), chromedp.Navigate("about:blank"), chromedp.Navigate("file://"+filepath.Join(work, page)))
			p.expect("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
			check(p)
		})
	}
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// click uses the mouse, so it misses what is covered.
func (p tab) click(selector string) {
	p.Helper()
	p.expect(fmt.Sprintf("document.querySelector(%q) !== null", selector))
	p.read(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center", inline: "end"})`, selector))
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p tab) read(expression string) string {
	p.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		p.Fatal(expression, ": ", err)
	}
	return text
}

// expect waits for a condition to hold.
func (p tab) expect(condition string) {
	p.Helper()
	for end := time.Now().Add(20 * time.Second); p.read(condition) != "true"; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			p.Fatalf("at %s, this does not hold: %s", p.read("location.hash"), condition)
		}
	}
}

func (p tab) expectInView(selector string) {
	p.Helper()
	p.expect(fmt.Sprintf("(r => r.top > -1 && r.top < innerHeight && r.left > -1 && r.right <= innerWidth)(document.querySelector(%q).getBoundingClientRect())", selector))
}

// followContents clicks each link at the head of the page.
func (p tab) followContents() {
	p.Helper()
	p.expect(`document.querySelectorAll("nav a").length > 2`)
	for i := 1; p.read(fmt.Sprintf(`document.querySelectorAll("nav a").length >= %d`, i)) == "true"; i++ {
		link := fmt.Sprintf("nav a:nth-child(%d)", i)
		target := p.read(fmt.Sprintf("document.querySelector(%q).hash", link))
		p.click(link)
		p.expect(fmt.Sprintf("location.hash === %q", target))
		p.expectInView(target)
	}
}
