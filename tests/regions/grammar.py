"""The C++ that places.py writes, as tokens with spaces between them.

A word in capitals is a symbol. `%` is a number that is new for each use of a rule, `^` is a place
where clang allows its pragmas, and `@` ends a token whose policy decides probe number `%`. Every
expression is 1, and every part of every rule runs.
"""

PROBES = [
    "see ( % , tiny *@ one )",
    "see ( % , -@ tiny )",
    "see ( % , std::fabs@ ( tiny ) )",
    "see ( % , fmaxf@ ( tiny , addend ) )",
    "see ( % , tiny >@ 0 ? 1.F : 0.F )",
    "see ( % , static_cast@ < double > ( tiny ) * 0x1p130 )",
    "see ( % , double@ ( tiny ) * 0x1p130 )",
    "see ( % , (@ bool ) tiny ? 1.F : 0.F )",
    "see ( % , ( scratch = tiny ) *=@ one )",
    *["see ( % , left *@ right +@ addend )"] * 4,
]

STATEMENT_EXPRESSION = "( { ITEM E ; } )"

EXPRESSIONS = [
    "( E * E )",
    "( E , E )",
    "( E && E )",
    "( ! E ? 0 : E )",
    "( E ?: 0 )",
    "int { E }",
    "Box { E } . value",
    STATEMENT_EXPRESSION,
    "( [ ] BODY ( ) , 1 )",
    "( [ ] ( auto ) BODY ( 0 ) , 1 )",
    "( ( + [ ] BODY ) ( ) , 1 )",
    "[ ] { ^ ITEM return E ; } ( )",
    "( [ c% = INITIALISER ] { ^ return c% ; } ( ) )",
]

STATEMENTS = [
    "E ;",
    *["BODY"] * 5,
    "if ( E ) S",
    "if ( int c% = E ; c% && E ) [[likely]] BODY",
    "if constexpr ( true ) S",
    "for ( int i% = 0 ; i% < two ; ++ i% ) { ^ if ( i% ) BODY else S }",
    "for ( int i% = 0 ; i% < two ; ++ i% ) if ( i% ) E ; else if ( E ) S",
    "for ( int i% = ! E ; E && i% < two ; i% += E ) S",
    "for ( int i% = 0 ; i% < two ; i% += E ) { ^ ITEM if ( two ) continue ; }",
    "UNROLL for ( int i% = 0 ; i% < 2 ; i% += E ) S",
    "for ( int i% : { + E , + E } ) S",
    "for ( ; ; ) { ^ ITEM if ( two ) break ; }",
    "{ int i% = 0 ; while ( E && i% ++ < two ) S }",
    "{ int i% = 0 ; while ( int c% = E && i% ++ < two ) S }",
    "{ int i% = 0 ; do S while ( E && ++ i% < two ) ; }",
    "do BODY while ( 0 ) ;",
    "switch ( E ) case 1 : S",
    "switch ( 1 ) { ^ case 0 : break ; case 1 : S break ; }",
    "for ( int i% = 0 ; i% <= two ; ++ i% ) switch ( i% ) { ^ case 0 : S [[fallthrough]] ; "
    "case 1 : S break ; [[likely]] case 2 : default : S }",
    "{ int i% = 0 ; switch ( E ) { do { ^ S case 1 : S } while ( E && ++ i% < two ) ; } }",
    "{ goto in% ; { ^ back% : S goto out% ; } { ^ in% : S goto back% ; } out% : S }",
    "{ int i% = 0 ; goto in% ; while ( E && i% ++ < two ) { ^ S in% : S } }",
    "{ goto in% ; for ( ; ; ) { ^ S break ; in% : S } }",
]

LOCAL_DECLARATIONS = [
    "int a% = E , b% ( E ) ;",
    "const int & r% = E ;",
    "int a% [ 3 ] = { E , E } ;",
    "auto [ a% ] = Box { E } ;",
    "struct L% { int m = INITIALISER ; __host__ __device__ ~ L% ( ) BODY } l% ;",
]

RULES = {
    "E": EXPRESSIONS,
    "S": STATEMENTS,
    "ITEM": [*["S"] * 10, *LOCAL_DECLARATIONS],
    "BODY": ["{ ^ E ; }", "{ ^ S }", "{ ^ BODY }", "{ ^ ITEM S }", "{ ^ ITEM ITEM ITEM }"],
    "SIDE": ["__device__", "__host__ __device__"],
    "LINKAGE": ["", "", "static", "inline", "__noinline__", "__forceinline__"],
}

# Each is a definition at namespace scope, and the statement of a kernel that uses it.
DEFINITIONS = [
    ("LINKAGE SIDE void f% ( ) BODY", "f% ( ) ;"),
    ("LINKAGE SIDE int f% ( int = INITIALISER ) { ^ ITEM return E ; }", "f% ( ) ; f% ( E ) ;"),
    (
        "__device__ void f% ( const Box & = { INITIALISER } ) ; "
        "__device__ void f% ( const Box & ) BODY",
        "f% ( ) ;",
    ),
    ("template < class T > SIDE void f% ( T = INITIALISER ) BODY", "f% < int > ( ) ; f% ( 0L ) ;"),
    (
        "template < int > __host__ __device__ void f% ( ) BODY "
        "template __host__ __device__ void f% < 0 > ( ) ;",
        "f% < 0 > ( ) ; f% < 1 > ( ) ;",
    ),
    (
        "template < int > __device__ void f% ( ) BODY "
        "template < > __device__ void f% < 0 > ( ) BODY",
        "f% < 0 > ( ) ; f% < 1 > ( ) ;",
    ),
    (
        "template < int ... N > SIDE int f% ( ) { ^ return ( ( N , INITIALISER ) * ... ) ; }",
        "f% < 0 , 1 > ( ) ;",
    ),
    ("constexpr auto f% = [ ] ( auto ) BODY ;", "decltype ( f% ) { } ( 0 ) ;"),
    ('extern "C" {namespace ^ SIDE void f% ( ) BODY }', "f% ( ) ;"),
    ("namespace {namespace ^ DEFINITION }", ""),
    (
        "struct C% { int a = INITIALISER ; int b [ 2 ] = { INITIALISER } ; } ;",
        "C% a% ; C% b% { E } ;",
    ),
    ("struct C% { int a = INITIALISER ; } ;", "C% a% [ 2 ] [ 20 ] = { } ;"),
    ("union C% { int a = INITIALISER ; float b ; } ;", "delete new C% ;"),
    (
        "struct C% : Box { int a , b = INITIALISER ; "
        "SIDE C% ( int ) : Box { INITIALISER } , a ( INITIALISER ) BODY "
        "__device__ C% ( ) : C% ( INITIALISER ) BODY SIDE ~ C% ( ) BODY } ;",
        "{ ^ C% c% ; ITEM }",
    ),
    (
        "struct B% { __device__ B% ( int , int = INITIALISER ) BODY } ; "
        "struct C% : B% { using B% :: B% ; int a = INITIALISER ; } ;",
        "C% c% ( E ) ;",
    ),
    (
        "struct C% { __device__ virtual void f ( ) BODY __device__ virtual void g ( ) ; } ; "
        "__device__ void C% :: g ( ) BODY",
        "C% c% , * volatile p% = & c% ; p% -> f ( ) ; p% -> g ( ) ;",
    ),
    (
        "struct C% { friend SIDE void operator - ( C% ) BODY static SIDE void f ( ) BODY "
        "SIDE operator bool ( ) { ^ return E ; } } ;",
        "if ( C% c% { } ) - c% , C% :: f ( ) ;",
    ),
    (
        "template < class T > struct C% { T a = INITIALISER ; SIDE void f ( ) BODY } ; "
        "template struct C% < int > ;",
        "C% < int > { } . f ( ) ; C% < long > c% ; c% . f ( ) ;",
    ),
    (
        "struct C% { float a ; bool operator == ( const C% & ) const = default@ ; } ;",
        "see ( % , C% { tiny } == C% { 0 } ? 0.F : 1.F ) ;",
    ),
]
