module github.com/capigen/capigen/e2e

go 1.26.0
