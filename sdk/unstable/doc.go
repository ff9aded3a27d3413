// Package unstable holds the packages that both the SDK and the capigen command need. They are
// not for providers: any release may change or remove them.
package unstable
